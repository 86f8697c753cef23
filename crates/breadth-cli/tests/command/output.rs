use std::fs;
use std::process::{Command, Stdio};

use crate::{answer, breadth};

#[test]
fn the_extension_picks_the_format_and_inputs_are_safe() {
    let folder = tempfile::tempdir().unwrap();
    let [input, output] =
        ["in.csv", "out.csv"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&input, "1,2\n").unwrap();
    assert_eq!(breadth(&["search", &input, "1", "-o", &output], "").status, 0);
    assert_eq!(breadth(&["search", &input, "9", "-o", &output], "").status, 2);
    assert_eq!(breadth(&["search", &input, "1", "-o", &input], "").status, 2);
    assert_eq!(fs::read_to_string(output).unwrap(), "vertex,distance,parent\n1,0,\n2,1,1\n");
    assert_eq!(fs::read_to_string(input).unwrap(), "1,2\n");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_closed_pipe_is_quiet() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_breadth"));
    command.args(["search", "examples/ferries.csv", "Harbour", "-q"]).current_dir(crate::ROOT);
    let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_saved_copy_gives_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("x.breadth").display().to_string();
    for (world, source) in
        [("examples/ferries.csv", "Chapel"), ("examples/garden.maze", "S"), ("board:5x4", "b2")]
    {
        assert_eq!(breadth(&["save", world, "-o", &saved], "").status, 0);
        assert_eq!(
            breadth(&["search", &saved, source], "").out,
            answer(&format!("search {world} {source}"), "")
        );
    }
}

#[cfg(unix)]
#[test]
fn a_save_that_cannot_finish_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("x.breadth");
    fs::write(&saved, "old").unwrap();
    // The limit on the size of a file kills the command in the middle of its writing.
    let script = r#"ulimit -f 4; seq 20000 | paste - - | "$0" save - -o "$1""#;
    let output = Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_breadth")])
        .arg(&saved)
        .output()
        .unwrap();
    assert!(!output.status.success());
    assert_eq!(fs::read_to_string(saved).unwrap(), "old");
    assert!(fs::read_dir(folder.path()).unwrap().count() == 1 || !cfg!(target_os = "linux"));
}

#[cfg(target_os = "linux")]
#[test]
fn hard_conditions_give_a_message_and_status_2() {
    let capped = r#"ulimit -v 400000; "$0" --threads 1"#;
    for (script, cause) in [
        (r#""$0" search board:99x99 0,0 > /dev/full"#.to_owned(), "No space left"),
        (format!("{capped} search board:9000x9000 0,0"), "memory"),
        (format!("{capped} path board:3000000x1 0,0 2999999,0 --all"), "memory"),
    ] {
        let output = Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_breadth")])
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && said.contains(cause), "{script}: {said}");
    }
}

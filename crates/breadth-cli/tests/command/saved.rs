//! Saved files, as the command writes and opens them.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use crate::{Run, breadth_in, words};

fn run(folder: &Path, line: &str, input: &str) -> Run {
    breadth_in(folder, &words(line), input)
}

/// The path 0, 1, ... 9999, and one more edge from 0 to `shortcut`.
fn save_path(folder: &Path, name: &str, shortcut: u32) {
    let path: String = (0..9999).map(|at| format!("{at} {}\n", at + 1)).collect();
    let saved = run(folder, &format!("save - -o {name}"), &format!("{path}0 {shortcut}\n"));
    assert_eq!(saved.status, 0, "{}", saved.err);
}

/// Asks for a distance in `x.breadth`, and runs `meddle` once the command has opened that file.
fn distance_while(folder: &Path, meddle: impl FnOnce()) -> Output {
    let pipe = folder.join("avoid");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let command = Command::new(env!("CARGO_BIN_EXE_breadth"))
        .args(words("distance x.breadth 0 9999 --avoid-file avoid"))
        .current_dir(folder)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The list is opened after the world, and opening a pipe waits for its reader.
    let mut list = File::options().write(true).open(&pipe).unwrap();
    meddle();
    _ = list.write_all(b"vertex\n1\n");
    drop(list);
    fs::remove_file(pipe).unwrap();
    command.wait_with_output().unwrap()
}

#[test]
fn overwriting_an_open_file_ends_the_command_with_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("x.breadth");
    save_path(folder.path(), "other.breadth", 9000);
    let other = fs::read(folder.path().join("other.breadth")).unwrap();
    let garbage = vec![0xee; other.len()];
    for (bytes, keeps_its_time) in [(&[][..], false), (&garbage, false), (&other, true)] {
        _ = fs::remove_file(&file);
        save_path(folder.path(), "x.breadth", 5000);
        let modified = file.metadata().unwrap().modified().unwrap();
        let output = distance_while(folder.path(), || {
            let mut overwritten = File::create(&file).unwrap();
            overwritten.write_all(bytes).unwrap();
            if keeps_its_time {
                overwritten.set_modified(modified).unwrap();
            }
        });
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &[][..]), "{said}");
        assert!(said.contains("x.breadth: the file changed"), "{said}");
    }
}

#[test]
fn moving_or_saving_over_an_open_file_disturbs_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("x.breadth");
    let meddlers: [&dyn Fn(); 2] = [&|| save_path(folder.path(), "x.breadth", 9000), &|| {
        fs::rename(&file, folder.path().join("moved")).unwrap()
    }];
    for meddle in meddlers {
        save_path(folder.path(), "x.breadth", 5000);
        let output = distance_while(folder.path(), meddle);
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(0), &b"5000\n"[..]));
    }
}

#[test]
fn save_writes_over_no_other_kind_of_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for name in ["x.graphml", "notes", "x.breadth"] {
        fs::write(path(name), "<graphml/>").unwrap();
    }
    std::os::unix::fs::symlink("x.graphml", path("link.breadth")).unwrap();
    for name in ["x.graphml", "notes", "link.breadth", "new.CSV", "new.breadth.gz"] {
        let refused = run(folder.path(), &format!("save - -o {name}"), "a b\n");
        assert!(refused.status == 2 && refused.err.contains(".breadth"), "{name}: {}", refused.err);
    }
    assert_eq!(fs::read_to_string(path("x.graphml")).unwrap(), "<graphml/>");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
    for name in ["x.breadth", "new.bin", "new.bin", "new"] {
        assert_eq!(run(folder.path(), &format!("save - -o {name}"), "a b\n").status, 0, "{name}");
        assert_eq!(run(folder.path(), &format!("distance {name} a b"), "").out, "1\n");
    }
}

#[test]
fn a_reading_option_that_a_saved_file_cannot_honour_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str, input| run(folder.path(), line, input);
    assert_eq!(run("save - -o x.breadth", "a b\nb c\n").status, 0);
    for option in [
        "--columns 2,1",
        "--delimiter ;",
        "--directed",
        "--encoding gbk",
        "--header",
        "--input-format adjlist",
        "--moves 8",
        "--no-header",
        "--two-sided",
    ] {
        let refused = run(&format!("distance x.breadth a c {option}"), "");
        assert!(refused.status == 2 && refused.err.contains(words(option)[0]), "{option}");
    }
    let honoured = "--undirected --input-format breadth --encoding gbk --avoid-file -";
    assert_eq!(run(&format!("distance x.breadth a b {honoured}"), "c\n").out, "1\n");
}

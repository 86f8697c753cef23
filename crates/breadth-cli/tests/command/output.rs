use std::fs;
use std::process::{Command, Stdio};

use crate::breadth;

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

//! What `-o` may and may not do to the file that it names.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

const EDGES: &str = "a b\nb c\n";
const ROUTE: &str = "a\nb\nc\n";
/// The user and the group that own nothing.
const NOBODY: u32 = 65534;

/// A folder that holds `edges.txt`, and the command as `./breadth`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("edges.txt", EDGES);
        folder.link("breadth", env!("CARGO_BIN_EXE_breadth"));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn link(&self, name: &str, to: &str) {
        symlink(to, self.path(name)).unwrap();
    }

    fn is_root(&self) -> bool {
        self.0.path().metadata().unwrap().uid() == 0
    }

    fn shell(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(&self.0);
        command
    }

    /// Runs `script` without the rights of root, who may write anywhere.
    fn shell_as_a_user(&self, script: &str) -> Command {
        let mut command = self.shell(script);
        if self.is_root() {
            fs::set_permissions(&self.0, Permissions::from_mode(0o755)).unwrap();
            fs::remove_file(self.path("breadth")).unwrap();
            let mut copy = self.shell(&format!("cp '{}' .", env!("CARGO_BIN_EXE_breadth")));
            assert!(copy.status().unwrap().success());
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }
}

#[track_caller]
fn assert_succeeds(mut command: Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Returns the whole message.
#[track_caller]
fn assert_refused(mut command: Command, cause: &str) -> String {
    let output = command.output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(2) && said.contains(cause), "{command:?}: {said}");
    said
}

#[test]
fn a_link_to_a_descriptor_writes_where_the_shell_does() {
    let folder = Folder::new();
    for descriptor in [1, 5] {
        let link = format!("out{descriptor}");
        folder.link(&link, &format!("/proc/self/fd/{descriptor}"));
        let path = format!("./breadth path edges.txt a c -o {link}");

        folder.write("log", "earlier\n");
        assert_succeeds(folder.shell(&format!("{path} {descriptor}>> log")));
        assert_eq!(folder.read("log"), format!("earlier\n{ROUTE}"));

        let echo = format!("echo - >&{descriptor}");
        assert_succeeds(folder.shell(&format!("({echo}; {path}; {echo}) {descriptor}> log")));
        assert_eq!(folder.read("log"), format!("-\n{ROUTE}-\n"));

        assert_succeeds(folder.shell(&format!("(rm log; {path}) {descriptor}> log")));
        assert_succeeds(folder.shell(&format!("{path} {descriptor}>&1 | cat > piped")));
        assert_eq!(folder.read("piped"), ROUTE);
        assert!(folder.path(&link).is_symlink());
    }
    folder.write("log", "earlier\n");
    assert_refused(folder.shell("./breadth path edges.txt a c -o out5 5< log"), "only for reading");
    assert_refused(folder.shell("./breadth path edges.txt a c -o out5"), "out5");
    assert_eq!(folder.read("log"), "earlier\n");
}

#[test]
fn a_link_stays_a_link_even_if_it_dangles() {
    let folder = Folder::new();
    folder.write("elsewhere/old.tsv", "old");
    folder.link("first.tsv", "elsewhere/second.tsv");
    folder.link("elsewhere/second.tsv", "new.tsv");
    folder.link("to-old.tsv", "elsewhere/old.tsv");
    for (link, file) in [("first.tsv", "elsewhere/new.tsv"), ("to-old.tsv", "elsewhere/old.tsv")] {
        assert_succeeds(folder.shell(&format!("./breadth path edges.txt a c -o {link}")));
        assert!(folder.path(link).is_symlink());
        assert_eq!(folder.read(file), ROUTE);
    }
    folder.link("circle.tsv", "circle.tsv");
    assert_refused(folder.shell("./breadth path edges.txt a c -o circle.tsv"), "circle");
    assert!(folder.path("circle.tsv").is_symlink());
}

#[test]
fn a_named_pipe_is_opened_once() {
    let folder = Folder::new();
    let script =
        "mkfifo pipe; cat pipe > got & timeout 60 ./breadth path edges.txt a c -o pipe; wait";
    assert_succeeds(folder.shell(script));
    assert_eq!(folder.read("got"), ROUTE);
}

#[test]
fn no_part_of_a_folder_is_overwritten_through_a_link() {
    let folder = Folder::new();
    folder.write("parts/0.txt", "a b\n");
    folder.write("outside.txt", "b c\n");
    folder.link("parts/1.txt", "../outside.txt");
    folder.link("to-part.txt", "parts/0.txt");
    folder.link("to-new-part.txt", "parts/2.txt");
    folder.link("to-parts", "parts");
    fs::hard_link(folder.path("parts/0.txt"), folder.path("twin.txt")).unwrap();
    for output in [
        "outside.txt",
        "parts/1.txt",
        "to-part.txt",
        "to-new-part.txt",
        "to-parts/2.txt",
        "twin.txt",
    ] {
        let script = format!("./breadth path parts a c -o {output}");
        assert_refused(folder.shell(&script), "is an input");
    }
    assert_eq!(folder.read("parts/0.txt") + &folder.read("parts/1.txt"), EDGES);
    assert_eq!(fs::read_dir(folder.path("parts")).unwrap().count(), 2);
}

#[test]
fn a_replaced_file_keeps_its_owner_and_permissions() {
    let folder = Folder::new();
    folder.write("out.tsv", "old");
    let file = folder.path("out.tsv");
    fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
    if folder.is_root() {
        chown(&file, Some(NOBODY), Some(NOBODY - 1)).unwrap();
    }
    let access = || file.metadata().map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    let before = access();
    assert_succeeds(folder.shell("./breadth path edges.txt a c -o out.tsv"));
    assert_eq!((access(), folder.read("out.tsv").as_str()), (before, ROUTE));
}

#[test]
fn a_target_that_cannot_be_replaced_is_refused_before_the_input_is_read() {
    let folder = Folder::new();
    folder.write("closed/out.tsv", "old");
    folder.write("open/theirs.tsv", "old");
    for (name, mode) in
        [("closed/out.tsv", 0o666), ("closed", 0o555), ("open/theirs.tsv", 0o666), ("open", 0o777)]
    {
        fs::set_permissions(folder.path(name), Permissions::from_mode(mode)).unwrap();
    }
    let mut cases = vec![
        ("closed/out.tsv", "its folder takes no new file"),
        ("closed/new.tsv", "denied"),
        ("open", "directory"),
        ("open/new/", "directory"),
        ("absent/new.tsv", "No such file"),
    ];
    if folder.is_root() {
        cases.push(("open/theirs.tsv", "it would lose its owner"));
    }
    for (output, cause) in cases {
        let script = format!("./breadth path edges.txt a c -o {output}");
        let said = assert_refused(folder.shell_as_a_user(&script), cause);
        assert!(said.starts_with("error: "), "the input was read: {said}");
    }
    assert_eq!(folder.read("closed/out.tsv") + &folder.read("open/theirs.tsv"), "oldold");
    fs::set_permissions(folder.path("closed"), Permissions::from_mode(0o755)).unwrap();
}

/// Runs a program in which every close of a file that is open for writing fails, as it does on a
/// network file system that has run out of space.
const FAILING_CLOSE: &str = r#"
    #include <errno.h>
    #include <fcntl.h>
    #include <sys/stat.h>
    #include <sys/syscall.h>
    #include <unistd.h>
    int close(int file) {
        struct stat status;
        int is_written = fstat(file, &status) == 0 && S_ISREG(status.st_mode)
            && (fcntl(file, F_GETFL) & O_ACCMODE) == O_WRONLY;
        int result = syscall(SYS_close, file);
        if (!is_written) return result;
        errno = EDQUOT;
        return -1;
    }
"#;

#[test]
fn a_failed_close_is_an_error_and_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("close.c", FAILING_CLOSE);
    folder.write("out/old.tsv", "old");
    assert_succeeds(folder.shell("cc -shared -fPIC close.c -o close.so"));
    for output in ["-o out/old.tsv", "-o out/new.tsv", "> redirected"] {
        let script = format!("LD_PRELOAD=./close.so ./breadth path edges.txt a c {output}");
        assert_refused(folder.shell(&script), "quota");
    }
    assert_eq!(folder.read("out/old.tsv"), "old");
    assert_eq!(fs::read_dir(folder.path("out")).unwrap().count(), 1);
}

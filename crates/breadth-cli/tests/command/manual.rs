//! The examples in the manual and in `--help` run, and print what they show.

use std::fs;

use tempfile::TempDir;

use crate::{ROOT, answer, breadth_in, words};

/// A folder with the example files, in which examples may write their own.
fn playground() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("examples")).unwrap();
    fs::create_dir(folder.path().join("docs")).unwrap();
    for entry in fs::read_dir(format!("{ROOT}/examples")).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.path().join("examples").join(entry.file_name())).unwrap();
    }
    folder
}

fn run_example(folder: &TempDir, line: &str) -> String {
    let run = breadth_in(folder.path(), &words(line), "");
    assert_eq!(run.status, 0, "{line}: {}", run.err);
    run.out
}

#[test]
fn console_examples_print_what_the_pages_show() {
    let docs = fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let (mut examples, folder) = (0, playground());
    for page in pages.chain([format!("{ROOT}/README.md").into()]) {
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ breadth ").skip(1)) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            // The pages show tables as a terminal aligns them.
            assert_eq!(
                words(&run_example(&folder, line)),
                words(shown),
                "{}: {line}",
                page.display()
            );
            examples += 1;
        }
    }
    assert!(examples > 0);
}

#[test]
fn every_verb_has_an_example_that_runs() {
    let help = answer("--help", "");
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    for verb in listed.map(|line| words(line)[0]).filter(|verb| *verb != "help") {
        let help = answer(&format!("{verb} --help"), "");
        let example = help.split_once("Example: breadth ").expect(verb).1;
        assert!(!run_example(&playground(), example).is_empty() || example.contains(" -o "));
    }
}

//! Finding cases, reading them, and reading `problem.toml`.

use serde_json::Value;

use crate::Folder;
use crate::support::{Project, Run};

#[test]
fn cases_run_in_natural_order_and_stray_files_are_ignored() {
    let folder = Folder::sum()
        .file("10.in", "5")
        .file("10.ans", "5")
        .file("2 b.in", "6")
        .file("2 b.out", "6")
        .file("notes.txt", "")
        .file("._1.in", "")
        .file("lonely.out", "")
        .file("folder.in/file", "");
    let lines = folder.json("sum", &[]);
    let names: Vec<_> = lines.iter().map(|line| &line["case"]).collect();
    assert_eq!(names, ["1", "2 b", "10"]);
    assert!(lines.iter().all(|line| line["verdict"] == "AC"));
}

#[test]
fn json_has_every_promised_field() {
    let line = &Folder::sum().json("sum", &[])[0];
    assert_eq!(line["problem"], "my cases");
    assert!(
        ["cpu_ms", "wall_ms", "memory_kib"]
            .map(|key| &line[key])
            .into_iter()
            .all(Value::is_u64)
    );
}

#[test]
fn a_program_reads_the_same_bytes_however_the_case_was_saved() {
    let saved: [&[u8]; 5] = [
        b"7\n",
        b"7",
        b"7\r\n",
        b"\xEF\xBB\xBF7\r\n",
        b"\xFF\xFE7\0\r\0\n\0",
    ];
    for input in saved {
        Folder::with_case(input, "[37, 0a]")
            .run("hex", &[])
            .exits(0);
    }
    for expected in saved {
        Folder::with_case("3 4", expected).run("sum", &[]).exits(0);
    }
}

#[test]
fn a_case_without_an_answer_is_shown_and_never_passes() {
    let folder = Folder::sum().file("2.in", "40 2");
    folder
        .run("sum", &[])
        .exits(0)
        .says("UNJUDGED")
        .says("| 42")
        .says("1 of 2 cases passed");
    folder
        .run("sum", &["--case", "2"])
        .exits(1)
        .says("nothing was judged");
}

#[test]
fn a_folder_without_cases_has_not_passed() {
    let project = Project::empty();
    project
        .judge(&["test", "--command", "cat", "--dir", "."])
        .exits(1)
        .says("no cases");
}

#[test]
fn two_answers_that_disagree_are_refused() {
    Folder::sum()
        .file("1.ans", "4\n")
        .run("sum", &[])
        .exits(2)
        .says("1.ans differ");
}

#[test]
fn an_unknown_case_or_key_suggests_the_nearest() {
    let folder = Folder::sum().file("sample.in", "");
    folder
        .run("sum", &["--case", "sampel"])
        .exits(2)
        .says("the nearest is `sample`");
    let folder = folder.file("problem.toml", "title = 'x'\ntimelimit = 1");
    folder
        .run("sum", &[])
        .exits(2)
        .says("line 2")
        .says("the nearest is `time_limit`");
    let folder = folder.file("problem.toml", "time_limit = '2 s'");
    folder.run("sum", &[]).exits(2).says("expected a number");
}

/// Users store these files, so every later release must open this one as it stands.
#[test]
fn every_key_of_problem_toml_is_read() {
    let settings = "\u{feff}title = 'A'\r\nurl = 'https://example.com/a'\r\n\r\ntime_limit = 1.5\r\n\
        memory_limit = 256\r\noutput_limit = 8\r\ncompare = 'tokens'\r\nfloat = 1e-9\r\n\
        interactive = false\r\nprotocol = 'kattis'\r\nchecker_time_limit = 5";
    Folder::with_case("1.0", "\n1.0000000001")
        .file("problem.toml", settings)
        .run("echo", &[])
        .exits(0);
}

#[test]
fn a_command_that_cannot_start_is_the_users_to_fix() {
    let folder = Folder::sum();
    Run::of(&mut folder.command("no-such-program", &[]))
        .exits(2)
        .says("no such program");
    Run::of(&mut folder.command("cat | cat", &[]))
        .exits(2)
        .says("needs a shell");
}

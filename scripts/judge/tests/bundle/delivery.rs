//! Where a bundle goes, and the files that it must not replace.

use crate::PROBLEM;
use crate::support::{Project, printing};

#[test]
fn stdout_gets_the_source_alone() {
    let project = Project::with_solution(&printing("hi"));
    project.case(PROBLEM, "1", "", "hi");
    project
        .bundle(&["-o", "new folder/a.rs"])
        .exits(0)
        .says("new folder/a.rs  ");
    let run = project.bundle(&["-o", "-"]).exits(0).says("1 case passed");
    assert_eq!(run.stdout, project.read("new folder/a.rs"));
}

#[test]
fn a_failure_leaves_no_bundle_not_even_the_last_good_one() {
    let project = Project::with_solution(&printing("hi"));
    project.case(PROBLEM, "1", "", "hi");
    project.bundle(&["-o", "a.rs"]).exits(0);
    project.bundle(&["-o", "a.rs"]).exits(0);
    project.solution(PROBLEM, &printing("ho"));
    project
        .bundle(&["-o", "a.rs"])
        .exits(1)
        .says("WA ")
        .says("fails 1 case");
    assert!(!project.path("a.rs").exists());
    assert_eq!(project.bundle(&["-o", "-"]).exits(1).stdout, "");
}

#[test]
fn a_users_file_is_never_replaced() {
    let project = Project::with_solution(&printing("hi"));
    let bundle = project.unverified(&[]);
    for (file, contents) in [
        ("notes.rs", "my notes"),
        ("edited.rs", &bundle.replace("hi", "ho")),
        ("solutions/src/bin/p.rs", &bundle),
    ] {
        project.write(file, contents);
        project
            .bundle(&["-o", file])
            .exits(2)
            .says("holds your own work");
        assert_eq!(project.read(file), contents);
    }
    project
        .bundle(&["-o", "solutions"])
        .exits(2)
        .says("is a folder");
}

#[cfg(target_os = "linux")]
#[test]
fn the_clipboard_gets_the_source_or_the_user_a_reason() {
    let project = Project::with_solution(&printing("hi"));
    let copy = |display: &str| {
        let path = format!("{}:{}", project.path("bin").display(), env!("PATH"));
        let mut command =
            project.command(&["bundle", PROBLEM, "--no-verify", "--copy", "-o", "a.rs"]);
        command
            .env("PATH", path)
            .env("WAYLAND_DISPLAY", display)
            .env_remove("DISPLAY");
        crate::support::Run::of(&mut command)
    };
    copy("")
        .exits(2)
        .says("cannot copy to the clipboard: there is no desktop");
    project.script("bin/wl-copy", "echo no seat >&2; exit 1");
    copy("mock").exits(2).says("wl-copy: no seat");
    project.script("bin/wl-copy", "cat > clipboard");
    copy("mock").exits(0).says("to the clipboard");
    assert_eq!(project.read("clipboard"), project.read("a.rs"));
}

//! Nothing outlives a case.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::Folder;
use crate::support::Run;
use crate::support::fixture::fixture;
use crate::support::running::eventually;

/// Whether the process that wrote the file `pid` is still there.
fn survives(folder: &Folder) -> bool {
    Path::new("/proc")
        .join(folder.0.read("pid").trim())
        .exists()
}

fn ignoring_signals(program: &str) -> String {
    let script = format!("trap '' TERM INT HUP; exec {}", fixture(program));
    shlex::try_join(["sh", "-c", &script]).unwrap()
}

#[test]
fn a_child_that_holds_stdout_is_killed_and_causes_no_timeout() {
    let folder = Folder::sum();
    folder.run("leave-child pid", &[]).exits(0);
    assert!(!survives(&folder));
}

#[test]
fn ignoring_sigterm_does_not_help() {
    let folder = Folder::sum();
    let stubborn = ignoring_signals("delegate linger pid");
    Run::of(&mut folder.command(&stubborn, &["--time-limit", "0.2"]))
        .exits(1)
        .says("TLE");
    assert!(!survives(&folder));
}

#[test]
fn neither_programs_nor_files_are_left_when_the_tool_is_interrupted_or_killed() {
    for signal in ["-INT", "-KILL"] {
        let folder = Folder::sum();
        let temporary = tempfile::tempdir().unwrap();
        let stubborn = ignoring_signals("delegate linger pid");
        let mut command = folder.command(&stubborn, &["--time-limit", "200"]);
        command
            .env("TMPDIR", temporary.path())
            .stdout(Stdio::null());
        let mut tool = command.process_group(0).spawn().unwrap();
        eventually("the solution starts", || {
            std::fs::read_to_string(folder.0.path("pid")).is_ok_and(|pid| pid.ends_with('\n'))
        });

        // A terminal sends Ctrl-C to the whole foreground group.
        let kill = format!("kill {signal} -{}", tool.id());
        Run::of(Command::new("sh").args(["-c", &kill])).exits(0);
        assert!(!tool.wait().unwrap().success());
        eventually("the solution ends", || !survives(&folder));
        eventually("the scratch files go", || {
            temporary.path().read_dir().unwrap().count() == 0
        });
    }
}

//! `--watch`.

use crate::support::Project;
use crate::support::running::Running;

#[test]
fn a_save_of_the_solution_the_library_or_a_case_runs_the_tests_again() {
    let project = Project::workspace();
    let printing = |expression: &str| format!("fn main() {{ println!(\"{{}}\", {expression}); }}");
    project.write("solutions/src/lib.rs", "pub const ANSWER: u8 = 1;");
    project
        .solution("a", &printing("0"))
        .case("a", "first", "", "2");
    let watch = Running::start(project.command(&["test", "a", "--watch"]));
    watch.wait_for("1 | 0");

    project.solution("a", "fn main( {}");
    watch.wait_for("CE ");
    project.solution("a", &printing("cplib::ANSWER"));
    watch.wait_for("1 | 1");
    project.write("solutions/src/lib.rs", "pub const ANSWER: u8 = 2;");
    watch.wait_for("1 case passed");
    project.write("testcases/a/problem.toml", "broken");
    watch.wait_for("problem.toml, line 1");
    project
        .write("testcases/a/problem.toml", "")
        .case("a", "second", "", "2");
    watch.wait_for("2 cases passed");
}

//! Choosing a judge, correcting its row, and being held to it.

use crate::support::{Project, printing};
use crate::{PROBLEM, assert_lacks};

const JOIN: &str = r#"use itertools::Itertools; fn main() { println!("{}", (1..3).join(" ")); }"#;

#[test]
fn the_flag_beats_the_url_which_beats_atcoder() {
    let project = Project::with_solution(&printing("hi"));
    let chosen = |flags: &[&str], judge| {
        let run = project.bundle(&[flags, &["--no-verify"]].concat()).exits(0);
        run.says(&format!("bytes for {judge}\n"))
            .says("not compiled");
        assert!(
            project
                .path(&format!("target/bundle/{judge}/p.rs"))
                .is_file()
        );
    };
    chosen(&[], "atcoder");
    for (url, judge) in [
        (
            "https://m1.codeforces.com/contest/1/problem/A",
            "codeforces",
        ),
        ("https://judge.yosupo.jp/problem/aplusb", "library-checker"),
        ("https://yukicoder.me/problems/no/1", "yukicoder"),
        ("https://cses.fi/problemset/task/1068", "cses"),
        ("https://open.kattis.com/problems/hello", "kattis"),
        ("https://www.luogu.com.cn/problem/P1001", "luogu"),
        ("https://example.com/codeforces.com", "atcoder"),
    ] {
        project.write("testcases/p/problem.toml", format!("url = '{url}'"));
        chosen(&[], judge);
        chosen(&["--for", "standalone"], "standalone");
    }
    project
        .bundle(&["--for", "codeforce"])
        .exits(2)
        .says("the nearest is `codeforces`");
    project
        .judge(&["bundle", "q"])
        .exits(2)
        .says("unknown problem");
}

#[test]
fn users_add_and_correct_judges() {
    let project = Project::with_solution(JOIN);
    project.case(PROBLEM, "1", "", "1 2").write(
        "judge.toml",
        "[judges.school]\ncrates.itertools = '0.14.0'\n[judges.atcoder]\ncrates.itertools = '0.13.0'",
    );
    let school = project.bundle(&["--for", "school", "-o", "-"]).exits(0);
    assert_lacks(&school.says("1 case passed").stdout, &["mod itertools"]);
    project
        .bundle(&[])
        .exits(0)
        .says("of 524,288 bytes")
        .says("inlined  itertools 0.14.0");

    project.write("judge.toml", "[judges.atcoder]\nsource_limt = 1");
    project
        .bundle(&[])
        .exits(2)
        .says("judge.toml, line 2")
        .says("`source_limit`");
}

#[test]
fn code_is_minified_only_as_far_as_the_limit_demands() {
    let project = Project::with_library(
        "pub fn mine() -> u8 { 1 }",
        r#"fn main() { proconio::input!(n: u8); println!("{}", n + cplib::mine()); }"#,
    );
    let within = |limit: usize| {
        project.write(
            "judge.toml",
            format!("[judges.standalone]\nsource_limit = {limit}"),
        );
        project.bundle(&["--for", "standalone", "--no-verify"])
    };
    let (formatted, minified) = (
        project.unverified(&[]).len(),
        project.unverified(&["--minify"]).len(),
    );
    within(2 * formatted).exits(0).never_says("minified");
    within(formatted - 1)
        .exits(0)
        .says("cplib, proconio 0.5.0 (minified)");
    within(minified).exits(0).says("cplib (minified)");
    within(minified - 1)
        .exits(1)
        .says("  proconio 0.5.0\n")
        .says("  the solution\n");
    assert!(!project.path("target/bundle/standalone/p.rs").exists());
}

#[test]
fn a_solution_that_is_too_large_by_itself_is_not_minified() {
    let project = Project::with_solution(&format!("fn main() {{{}}}", " ".repeat(64_000)));
    project
        .bundle(&["--for", "codeforces", "--minify"])
        .exits(1)
        .says("64,013  the solution");
}

#[test]
fn the_bundle_runs_with_the_judges_flags() {
    let project = Project::with_solution(
        r#"#![allow(unexpected_cfgs)]
           fn main() { println!("{} {}", cfg!(ONLINE_JUDGE), cfg!(debug_assertions)); }"#,
    );
    project.case(PROBLEM, "1", "", "true false");
    project.bundle(&["--for", "codeforces"]).exits(0);
    project.bundle(&["--for", "atcoder"]).exits(1).says("WA ");
}

#[test]
fn what_only_cargo_provides_does_not_compile() {
    let project = Project::with_solution(r#"fn main() { print!(env!("CARGO_MANIFEST_DIR")); }"#);
    project
        .bundle(&[])
        .exits(1)
        .says("compiles with Cargo, but not as one file");
}

#[test]
fn unchecked_cases_are_never_called_passed() {
    let project = Project::with_solution(&printing("hi"));
    project
        .bundle(&[])
        .exits(0)
        .says("there are no cases")
        .never_says("passed");
    project.write("testcases/p/1.in", "");
    project
        .bundle(&[])
        .exits(0)
        .says("0 cases passed, 1 UNJUDGED");
}

#[cfg(unix)]
#[test]
fn the_judges_compiler_is_used_where_it_is_installed() {
    let project = Project::with_solution(&printing("hi"));
    project.write("judge.toml", "[judges.old]\nrustc = '1.7'");
    project
        .bundle(&["--for", "old"])
        .exits(0)
        .says("the judge has 1.7");

    for version in ["1.70.0", "1.7.1"] {
        let script = format!(
            "case $1 in --version) echo rustc {version} ;; --print) ;;
             *) echo compiled by {version} >&2; exit 1 ;; esac"
        );
        project.script(
            &format!("rustup/toolchains/{version}-host/bin/rustc"),
            &script,
        );
    }
    let mut command = project.command(&["bundle", PROBLEM, "--for", "old"]);
    command.env("RUSTUP_HOME", project.path("rustup"));
    // With rustup's home moved, its stand-ins for these two would find no toolchain.
    command.env(
        "RUSTC",
        std::path::Path::new(env!("CARGO")).with_file_name("rustc"),
    );
    crate::support::Run::of(&mut command)
        .exits(1)
        .says("compiled by 1.7.1");

    project.write(
        "judge.toml",
        "[judges.old]\nrustc_path = 'rustup/toolchains/1.70.0-host/bin/rustc'",
    );
    project
        .bundle(&["--for", "old"])
        .exits(1)
        .says("compiled by 1.70.0");

    let rows = project.read("judge.toml") + "\ncrates.itertools = '0.14.0'";
    project.write("judge.toml", rows).solution(PROBLEM, JOIN);
    project
        .bundle(&["--for", "old"])
        .exits(0)
        .says("rustc 1.70.0 cannot build the judge's crates");
}

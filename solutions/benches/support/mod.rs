//! Measures whole processes.

#[path = "../../tests/support/mod.rs"]
pub mod programs;

use std::fs::{self, File};
use std::io::read_to_string;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use wait4::Wait4;

/// The arguments after `--`, or `None` under `cargo test --benches`, which must not measure.
pub fn bench_args() -> Option<Vec<String>> {
    let (flag, args): (Vec<_>, _) = std::env::args().skip(1).partition(|arg| arg == "--bench");
    (!flag.is_empty()).then_some(args)
}

/// An input on disk. A pipe would make the program wait for the writer.
pub struct Input {
    pub name: String,
    pub path: PathBuf,
}

impl Input {
    fn scratch(name: &str) -> Self {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.in"));
        let name = name.into();
        Self { name, path }
    }

    pub fn write(name: &str, text: &str) -> Self {
        let input = Self::scratch(name);
        fs::write(&input.path, text).unwrap();
        input
    }

    /// The text never passes through this process, whose memory would count as its children's.
    pub fn generate(name: &str, problem: &str, args: &str) -> Self {
        let input = Self::scratch(name);
        let file = File::create(&input.path).unwrap();
        let status = programs::generator(problem, args).stdout(file).status();
        assert!(status.unwrap().success(), "{problem}_gen {args}");
        input
    }

    /// A problem's cases in `testcases/`, by name.
    pub fn stored(problem: &str) -> Vec<Self> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../testcases");
        let entries = fs::read_dir(folder.join(problem)).unwrap();
        let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.retain(|path| path.extension() == Some("in".as_ref()));
        paths.sort();
        let name = |path: &Path| path.file_stem().unwrap().to_string_lossy().into();
        paths
            .into_iter()
            .map(|path| Self {
                name: name(&path),
                path,
            })
            .collect()
    }
}

pub struct Measurement {
    /// User and system time together.
    pub cpu: Duration,
    /// The peak resident size.
    pub memory_bytes: u64,
    pub answer: String,
}

pub fn measure(program: &Path, input: &Input) -> Measurement {
    let mut command = Command::new(program);
    // Cargo's library path would make the loader search folders that no judge has.
    command.env_remove("LD_LIBRARY_PATH");
    command.stdin(File::open(&input.path).unwrap());
    #[allow(clippy::zombie_processes, reason = "wait4 reaps it")]
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let answer = read_to_string(child.stdout.take().unwrap()).unwrap();
    let usage = child.wait4().unwrap();
    assert!(
        usage.status.success(),
        "{program:?} fails on {}",
        input.name
    );
    Measurement {
        cpu: usage.rusage.utime + usage.rusage.stime,
        memory_bytes: usage.rusage.maxrss,
        answer,
    }
}

/// The fastest run of each job. The jobs take turns, so that a busy spell slows them all alike.
pub fn fastest_runs(jobs: &[(&Path, &Input)], rounds: usize) -> Vec<Measurement> {
    let run = |&(program, input): &(&Path, &Input)| measure(program, input);
    let mut best: Vec<_> = jobs.iter().map(run).collect();
    for _ in 1..rounds {
        for (best, again) in best.iter_mut().zip(jobs.iter().map(run)) {
            best.cpu = best.cpu.min(again.cpu);
        }
    }
    best
}

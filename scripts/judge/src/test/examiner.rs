//! Judging one case: run under limits -> check -> verdict.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};

use super::checker::{Opinion, Referee};
use super::compare::Comparison;
use super::contrast::Contrast;
use super::excerpt::Excerpt;
use super::rules::Rules;
use super::verdict::{Evidence, Judgement, Ruling, Verdict};
use super::{fault, stored};
use crate::process::{Limits, Outcome, Program, Runner};
use crate::workspace::build::Build;
use crate::workspace::source::Source;

const SHOWN_LINES: usize = 12;
/// Without an expected output, the user is the checker and needs to see more.
const SHOWN_LINES_UNJUDGED: usize = 50;

/// A solution that is ready to run, with everything needed to judge it.
pub struct Examiner {
    solution: Program,
    limits: Limits,
    comparison: Comparison,
    interactive: bool,
    checker: Option<Referee>,
    interactor: Option<Referee>,
}

impl Examiner {
    pub fn new(solution: Program, rules: &Rules, build: &Build) -> Result<Self> {
        let referee = |role, source: Option<&Source>| {
            let program = source
                .map(|source| source.helper(role, build))
                .transpose()?;
            let limits = rules.helper_limits(rules.checker_time);
            anyhow::Ok(program.map(|program| Referee {
                program,
                protocol: rules.protocol,
                limits,
            }))
        };
        Ok(Self {
            solution,
            limits: rules.limits,
            comparison: rules.comparison,
            interactive: rules.interactive,
            checker: referee("checker", rules.checker.as_ref())?,
            interactor: referee("interactor", rules.interactor.as_ref())?,
        })
    }

    pub fn judge(
        &self,
        runner: &mut Runner,
        input: &Path,
        expected: Option<&Path>,
    ) -> Result<Judgement> {
        let input = stored::cleaned(input, runner.scratch("clean-input"))?;
        let prepare = if self.interactive || self.checker.is_some() {
            stored::cleaned
        } else {
            stored::as_utf8
        };
        let expected = expected
            .map(|file| prepare(file, runner.scratch("clean-answer")))
            .transpose()?;
        let files = Files {
            input: &input,
            output: &runner.scratch("output"),
            expected: expected.as_deref(),
        };

        let mut evidence = Vec::new();
        let (ruling, outcome) = match &self.interactor {
            Some(interactor) => self.interact(runner, interactor, files, &mut evidence)?,
            None if self.interactive => {
                let ruling = Ruling::new(
                    Verdict::Unjudged,
                    "the problem is interactive, and has no interactor",
                );
                return Ok(Judgement {
                    ruling,
                    usage: Default::default(),
                    evidence,
                });
            }
            None => self.run(runner, files, &mut evidence)?,
        };
        if ruling.verdict == Verdict::Accepted {
            evidence.clear();
        } else {
            evidence.insert(0, head("input", &input, SHOWN_LINES)?);
            evidence.extend(message("stderr", &outcome.stderr));
        }
        Ok(Judgement {
            ruling,
            usage: outcome.usage,
            evidence,
        })
    }

    fn run(
        &self,
        runner: &mut Runner,
        files: Files,
        evidence: &mut Vec<Evidence>,
    ) -> Result<(Ruling, Outcome)> {
        let outcome = runner.run(
            self.solution.launch(self.limits),
            Some(files.input),
            files.output,
        )?;
        let ruling = match (
            fault::diagnose(&outcome, self.limits),
            files.expected,
            &self.checker,
        ) {
            (Some(fault), ..) => {
                if files.output.metadata()?.len() > 0 {
                    evidence.push(head("output so far", files.output, SHOWN_LINES)?);
                }
                fault
            }
            (None, None, _) => {
                evidence.push(head("output", files.output, SHOWN_LINES_UNJUDGED)?);
                Ruling::new(Verdict::Unjudged, "no expected output")
            }
            (None, Some(expected), Some(checker)) => {
                check(runner, checker, files, expected, evidence)?
            }
            (None, Some(expected), None) => self.compare(expected, files.output, evidence)?,
        };
        Ok((ruling, outcome))
    }

    fn interact(
        &self,
        runner: &mut Runner,
        interactor: &Referee,
        files: Files,
        evidence: &mut Vec<Evidence>,
    ) -> Result<(Ruling, Outcome)> {
        let solution = self.solution.launch(self.limits);
        let (opinion, dialogue) =
            interactor.interact(runner, solution, files.input, files.expected, files.output)?;
        evidence.push(Evidence::Transcript(dialogue.transcript));
        evidence.extend(remarks("interactor says", &opinion));
        let ruling = match (opinion.ruling.verdict, &self.checker, files.expected) {
            (Verdict::Accepted, Some(checker), Some(expected)) => {
                check(runner, checker, files, expected, evidence)?
            }
            (Verdict::Accepted, Some(_), None) => {
                Ruling::new(Verdict::Unjudged, "no expected output for the checker")
            }
            _ => opinion.ruling,
        };
        Ok((ruling, dialogue.solution))
    }

    fn compare(
        &self,
        expected: &Path,
        output: &Path,
        evidence: &mut Vec<Evidence>,
    ) -> Result<Ruling> {
        let (expected, output) = (open(expected)?, open(output)?);
        let Some(difference) = self.comparison.first_difference(&expected, &output)? else {
            return Ok(Ruling::accepted());
        };
        let Contrast {
            expected,
            actual,
            reason,
        } = Contrast::at(difference, &expected, &output, self.comparison.mode)?;
        evidence.push(Evidence::Text {
            title: "expected",
            excerpt: expected,
        });
        evidence.push(Evidence::Text {
            title: "actual",
            excerpt: actual,
        });
        Ok(Ruling::new(Verdict::WrongAnswer, reason))
    }
}

#[derive(Clone, Copy)]
struct Files<'a> {
    input: &'a Path,
    output: &'a Path,
    expected: Option<&'a Path>,
}

fn check(
    runner: &mut Runner,
    checker: &Referee,
    files: Files,
    expected: &Path,
    evidence: &mut Vec<Evidence>,
) -> Result<Ruling> {
    let opinion = checker.check(runner, files.input, files.output, expected)?;
    if opinion.ruling.verdict != Verdict::Accepted {
        evidence.push(head("expected", expected, SHOWN_LINES)?);
        evidence.push(head("actual", files.output, SHOWN_LINES)?);
        evidence.extend(remarks("checker says", &opinion));
    }
    Ok(opinion.ruling)
}

fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot read {}", path.display()))
}

fn head(title: &'static str, path: &Path, lines: usize) -> Result<Evidence> {
    Ok(Evidence::Text {
        title,
        excerpt: Excerpt::head(open(path)?, lines)?,
    })
}

fn message(title: &'static str, text: &str) -> Option<Evidence> {
    let has_text = !text.trim().is_empty();
    has_text.then(|| Evidence::Text {
        title,
        excerpt: Excerpt::of_message(text),
    })
}

/// What a referee said, unless the reason has it all.
fn remarks(title: &'static str, opinion: &Opinion) -> Option<Evidence> {
    message(title, &opinion.message)
        .filter(|_| !opinion.ruling.reason.ends_with(opinion.message.trim()))
}

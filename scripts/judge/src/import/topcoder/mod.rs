//! `judge import`: a problem from a TopCoder statement.

mod examples;
mod function;
mod html;
mod literal;
mod pieces;
mod signature;
mod statement;
#[cfg(test)]
mod tests;

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::name::Name;
use super::problem::{NameSource, Problem};
use super::template::{self, Template};
use super::{report, scaffold};
use crate::exit::Exit;
use crate::workspace::Workspace;
use crate::{terminal, text};
use function::Function;
use statement::Statement;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge import statement.html   a saved page, or a file of text or Markdown
  judge import -                paste the statement, then end the input")]
pub struct Args {
    /// The statement, or `-` for stdin
    file: PathBuf,
    /// The problem's name [default: its class in lower case]
    #[arg(long)]
    name: Option<Name>,
    /// Add a generator, and a brute force with the same signature, for `judge stress`
    #[arg(long)]
    stress: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let workspace = Workspace::find()?;
    let template = Template::TopCoder.load(&workspace)?;
    let statement = Statement::parse(&read_page(&args.file)?)?;
    let function = Function::new(&statement.signature)?;
    let (name, name_source) = match args.name {
        Some(name) => (name, NameSource::Typed),
        None => (Name::derive(&statement.class), NameSource::Class),
    };
    let generator = args.stress.then(|| Template::Generator.load(&workspace));
    let problem = Problem {
        name,
        name_source,
        config: statement.config,
        samples: statement.samples,
        skeleton: template
            .replace("{{library}}", template::library_name(&workspace))
            .replace("{{method}}", &function.name)
            .replace("{{call}}", &function.call)
            .replace("{{function}}", &function.source),
        generator: generator.transpose()?,
        warnings: statement.warnings,
    };
    report::print(&problem, &scaffold::write(&workspace, &problem)?);
    Ok(Exit::Success)
}

fn read_page(file: &Path) -> Result<String> {
    if file != Path::new("-") {
        return text::read(file);
    }
    let mut stdin = io::stdin();
    if stdin.is_terminal() {
        let keys = if cfg!(windows) {
            "Ctrl-Z and Enter"
        } else {
            "Ctrl-D"
        };
        terminal::status(format_args!(
            "paste the statement, then press {keys} on an empty line"
        ));
    }
    let mut bytes = Vec::new();
    stdin.read_to_end(&mut bytes).context("cannot read stdin")?;
    Ok(text::decode(bytes))
}

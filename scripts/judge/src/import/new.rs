//! `judge new`: a problem from a name alone.

use anyhow::Result;

use super::name::Name;
use super::problem::{NameSource, Problem};
use super::template::Template;
use super::{report, scaffold};
use crate::exit::Exit;
use crate::terminal;
use crate::workspace::Workspace;
use crate::workspace::config::ProblemConfig;
use crate::workspace::new_files::NewFiles;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge new knapsack            a solution, and a folder for its cases
  judge new knapsack --stress   also a generator and a brute force, even for an old problem
  judge new --templates         copies of the templates to edit")]
pub struct Args {
    /// The problem's name: ASCII letters, digits, `_` and `-`
    #[arg(required_unless_present = "templates")]
    name: Option<Name>,
    /// Add a generator and a brute force to fill in for `judge stress`
    #[arg(long)]
    stress: bool,
    /// Copy the templates to solutions/templates, for you to edit
    #[arg(long, conflicts_with_all = ["name", "stress"])]
    templates: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let workspace = Workspace::find()?;
    match args.name {
        Some(name) => start_problem(&workspace, name, args.stress)?,
        None => copy_templates(&workspace)?,
    }
    Ok(Exit::Success)
}

fn start_problem(workspace: &Workspace, name: Name, stress: bool) -> Result<()> {
    let generator = stress.then(|| Template::Generator.load(workspace));
    let problem = Problem {
        name,
        name_source: NameSource::Typed,
        config: ProblemConfig::default(),
        samples: Vec::new(),
        skeleton: Template::Solution.load(workspace)?,
        generator: generator.transpose()?,
        warnings: Vec::new(),
    };
    report::print(&problem, &scaffold::write(workspace, &problem)?);
    Ok(())
}

fn copy_templates(workspace: &Workspace) -> Result<()> {
    let mut files = NewFiles::default();
    let mut lines = Vec::new();
    for template in Template::ALL {
        let path = template.path(workspace);
        let is_new = files.add_if_missing(&path, template.built_in(workspace)?);
        let outcome = if is_new { "created" } else { "kept" };
        lines.push(format!("{outcome} {}", terminal::path(&path)));
    }
    files.create()?;
    terminal::result(lines.join("\n"));
    Ok(())
}

//! The sources that new files start from. A copy in the package's `templates` folder wins.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::text;
use crate::workspace::Workspace;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    Solution,
    Interactive,
    TopCoder,
    Generator,
}

impl Template {
    pub const ALL: [Self; 4] = [
        Self::Solution,
        Self::Interactive,
        Self::TopCoder,
        Self::Generator,
    ];

    /// Where the user's own copy goes. Cargo looks for no targets there.
    pub fn path(self, workspace: &Workspace) -> PathBuf {
        let file = match self {
            Self::Solution => "solution.rs",
            Self::Interactive => "interactive.rs",
            Self::TopCoder => "topcoder.rs",
            Self::Generator => "generator.rs",
        };
        workspace.package_dir().join("templates").join(file)
    }

    /// The user's copy, or else the built-in one provided that it would compile in this workspace.
    pub fn load(self, workspace: &Workspace) -> Result<String> {
        let own = self.path(workspace);
        if own.symlink_metadata().is_ok() {
            return text::read(&own);
        }
        match self {
            Self::Solution | Self::Interactive => {}
            Self::TopCoder => require_topcoder_module(workspace)?,
            Self::Generator => ensure!(
                depends_on(workspace, "fastrand", &["dependencies", "dev-dependencies"])?,
                "the generator needs fastrand; first run `cargo add --dev fastrand --package {}`",
                workspace.package.name
            ),
        }
        self.built_in(workspace)
    }

    pub fn built_in(self, workspace: &Workspace) -> Result<String> {
        let source = match self {
            Self::TopCoder => include_str!("../../templates/topcoder.rs"),
            Self::Generator => include_str!("../../templates/generator.rs"),
            _ if !depends_on(workspace, "proconio", &["dependencies"])? => {
                include_str!("../../templates/std_only.rs")
            }
            Self::Solution => include_str!("../../templates/solution.rs"),
            Self::Interactive => include_str!("../../templates/interactive.rs"),
        };
        // Git may have checked the templates out with CRLF.
        Ok(text::decode(source.into()))
    }
}

/// The name under which solutions import the package's library.
pub fn library_name(workspace: &Workspace) -> &str {
    let mut libraries = workspace.package.targets_of_kind("lib");
    libraries.next().map_or("cplib", |library| &library.name)
}

fn require_topcoder_module(workspace: &Workspace) -> Result<()> {
    let library = workspace.package.targets_of_kind("lib").next();
    let (root, source) = match library {
        Some(library) => (library.src_path.clone(), text::read(&library.src_path)?),
        None => (workspace.package_dir().join("src/lib.rs"), String::new()),
    };
    let exports_module = |line: &str| {
        let line = line.trim_start();
        line.starts_with("pub mod topcoder")
            || line.starts_with("pub use") && line.contains("topcoder")
    };
    ensure!(
        source.lines().any(exports_module),
        "a TopCoder solution needs the library's `topcoder` module: copy solutions/src/topcoder* \
         from this tool's repository next to {}, and add `pub mod topcoder;` to that file",
        root.display()
    );
    Ok(())
}

fn depends_on(workspace: &Workspace, dependency: &str, tables: &[&str]) -> Result<bool> {
    let path = &workspace.package.manifest_path;
    let manifest: toml::Table = toml::from_str(&text::read(path)?)
        .with_context(|| format!("cannot read {}", path.display()))?;
    let mut tables = tables.iter().filter_map(|table| manifest.get(*table));
    Ok(tables.any(|table| table.get(dependency).is_some()))
}

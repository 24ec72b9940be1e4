//! What cargo says of a package, as plain data.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(Deserialize, Serialize)]
pub struct Package {
    pub id: String,
    pub name: String,
    pub version: String,
    pub authors: Vec<String>,
    pub license: Option<String>,
    pub license_file: Option<PathBuf>,
    pub repository: Option<String>,
    pub source: Option<String>,
    pub manifest_path: PathBuf,
    pub features: BTreeMap<String, Vec<String>>,
    pub dependencies: Vec<Dependency>,
    pub targets: Vec<Target>,
    pub metadata: serde_json::Value,
}

#[derive(Deserialize, Serialize)]
pub struct Dependency {
    pub name: String,
    pub rename: Option<String>,
    pub target: Option<String>,
    /// It is in the table of another system than this one. Only resolver 1 has a use for those.
    #[serde(default)]
    pub is_for_other_system: bool,
    /// `dev`, `build`, or `None` for an ordinary one.
    pub kind: Option<String>,
    pub optional: bool,
    pub uses_default_features: bool,
    pub features: Vec<String>,
    /// The name that code uses for it, and its index among the workspace's packages.
    #[serde(default)]
    pub resolved: (String, usize),
}

impl Dependency {
    /// Its key in the manifest, by which features name it.
    pub fn key(&self) -> &str {
        self.rename.as_deref().unwrap_or(&self.name)
    }
}

impl Package {
    pub fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }

    pub fn library(&self) -> Option<&Target> {
        self.targets.iter().find(|target| target.is_library())
    }

    pub fn is_from_registry(&self) -> bool {
        self.source.as_ref().is_some_and(|source| !source.starts_with("git+"))
    }

    /// Whether the package stands in, for local runs, for what a judge declares.
    pub fn is_driver(&self) -> bool {
        self.metadata["contest"]["driver"] == true
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Target {
    pub name: String,
    pub kind: Vec<String>,
    pub src_path: PathBuf,
    pub edition: String,
    #[serde(default, rename = "required-features")]
    pub required_features: Vec<String>,
}

impl Target {
    pub fn is(&self, kind: &str) -> bool {
        self.kind.iter().any(|own| own == kind)
    }

    pub fn is_program(&self) -> bool {
        self.is("bin") || self.is("example")
    }

    pub fn is_library(&self) -> bool {
        self.kind.iter().any(|kind| kind.ends_with("lib") || kind == "proc-macro")
    }

    pub fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }

    pub fn edition(&self) -> u16 {
        self.edition.parse().unwrap_or(2024)
    }

    /// The flags that make cargo build this target.
    pub fn selection(&self) -> Vec<String> {
        if self.is_library() {
            return vec!["--lib".into()];
        }
        let kind = if self.is("example") { "--example" } else { "--bin" };
        let features = self.required_features.iter().map(|feature| format!("--features={feature}"));
        features.chain([kind.into(), self.name.clone()]).collect()
    }
}

#[derive(Clone, Debug, Default, Hash, Deserialize, Serialize)]
pub struct BuildScript {
    pub package_id: String,
    pub out_dir: PathBuf,
    pub cfgs: Vec<String>,
    pub env: Vec<(String, String)>,
    pub linked_libs: Vec<String>,
}

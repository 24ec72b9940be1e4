//! cargo-compete's configuration: where suites are, and how new solutions and packages start.

mod package;

pub use package::PackageTemplate;

use super::Url;
use super::liquid::{self, Variables};
use anyhow::{Context, Result, anyhow};
use contest_base::files;
use serde::Deserialize;
use std::path::{Path, PathBuf};

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Compete {
    test_suite: Option<String>,
    template: Option<Template>,
    /// Checked only when it is used, so that a fault in it stops no test.
    #[serde(default)]
    new: serde_json::Value,
    #[serde(skip)]
    path: PathBuf,
    #[serde(skip)]
    package: PathBuf,
}

#[derive(Deserialize)]
struct Template {
    src: Option<String>,
    #[serde(default)]
    new: serde_json::Value,
}

impl Compete {
    /// The file that the package names as its `config`, or the nearest `compete.toml`, if any.
    pub fn load(package: &Path, configured: Option<&str>) -> Result<Self> {
        let path = configured
            .map(|path| package.join(path))
            .or_else(|| super::nearest(package, "compete.toml"));
        let mut compete = Self::default();
        if let Some(path) = path {
            let text = files::read_text(&path, files::CONFIG_LIMIT)?;
            compete = Self {
                path: path.clone(),
                ..toml_edit::de::from_str(&text).with_context(|| files::shown(&path))?
            };
        }
        Ok(Self { package: package.to_owned(), ..compete })
    }

    pub fn template(&self) -> Option<&str> {
        self.template.as_ref()?.src.as_deref()
    }

    /// Fills in `test-suite`. A relative result is relative to the workspace's root.
    pub fn suite_path(&self, name: &str, alias: &str, url: Option<&Url>) -> Result<PathBuf> {
        let template = self.test_suite.as_deref();
        let package = self.package.to_string_lossy();
        let values = [
            ("manifest_dir", Some(&*package)),
            ("bin_name", Some(name)),
            ("bin_alias", Some(alias)),
            ("problem", Some(alias)),
            ("contest", url.and_then(|url| url.path().get(1).copied())),
        ];
        let template = template.unwrap_or("{{ manifest_dir }}/testcases/{{ bin_alias }}.yml");
        self.render("test-suite", template, &Variables { values: &values, nil: "" })
    }

    pub fn makes_packages(&self) -> bool {
        self.new["path"].is_string()
    }

    /// Whether the folder has a `compete.toml` of its own that makes packages.
    pub fn makes_packages_in(folder: &Path) -> Result<bool> {
        Ok(folder.join("compete.toml").is_file() && Self::load(folder, None)?.makes_packages())
    }

    /// Fills in `[new] path`, for a package that need not be a contest's.
    pub fn package_folder(&self, contest: Option<&str>, package: &str) -> Result<PathBuf> {
        let values = [("contest", contest), ("package_name", Some(package))];
        let template = self.new["path"].as_str().unwrap_or_default();
        let path =
            self.render("new.path", template, &Variables { values: &values, nil: package })?;
        Ok(self.folder().join(path).components().collect())
    }

    /// What paths in the file are relative to.
    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.package)
    }

    fn render(&self, key: &str, template: &str, variables: &Variables) -> Result<PathBuf> {
        liquid::render(template, variables)
            .map(PathBuf::from)
            .map_err(|fault| anyhow!("{}: `{key}` has {fault}", files::shown(&self.path)))
    }
}

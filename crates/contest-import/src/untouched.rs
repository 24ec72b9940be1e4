//! Tells a solution that nobody has begun from one that is worth testing.

use crate::leetcode;
use crate::template::{Templates, is_only_template};
use anyhow::Result;
use contest_base::files;
use contest_workspace::Problem;
use contest_workspace::compete::Compete;
use contest_workspace::manifest::Manifest;

/// Whether the solution is still its template or LeetCode's starter code, with nothing added but
/// comments, imports and the reading of input. In any doubt it is not.
pub fn is_untouched(problem: &Problem) -> bool {
    compare_with_templates(problem).unwrap_or(false)
}

fn compare_with_templates(problem: &Problem) -> Result<bool> {
    let solution = files::read_text(&problem.target.src_path, files::CONFIG_LIMIT)?;
    let judge = problem.judge(None)?;
    if judge.wraps_submission() && leetcode::is_starter(&solution) {
        return Ok(true);
    }
    let package = problem.package().folder();
    let manifest = Manifest::read(&package.join("Cargo.toml"))?;
    let configured = Compete::load(package, manifest.compete_config())?.source_template()?;
    // A problem is added from its package, or from the top of a repository above that.
    let is_top = |folder: &&std::path::Path| folder.join("compete.toml").exists();
    for home in [Some(package), package.ancestors().skip(1).find(is_top)].into_iter().flatten() {
        let template = Templates::in_folder(home).text_for(judge, configured.as_deref())?;
        if is_only_template(&solution, &template) {
            return Ok(true);
        }
    }
    Ok(false)
}

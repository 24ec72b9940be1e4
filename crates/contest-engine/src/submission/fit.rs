//! Makes a bundle as small as its judge needs it to be: readable, then minified, then trimmed.

mod ask;
mod ir;

use super::failure::{Failure, Result};
use super::stage::Stage;
use contest_base::progress;
use contest_bundle::trim::{self, Outcome};
use contest_bundle::{Bundle, Shape};
use contest_workspace::compile::toolchain::Compiler;

pub struct Fitted<'a> {
    pub bundle: Bundle<'a>,
    /// Why the bundle holds unused code that trimming would have removed.
    pub remark: Option<String>,
}

/// The first form that fits, or the smallest if none does or `shape` is minified.
///
/// A solution that is too large only because its errors stop the trimming gets those errors, as
/// [`Failure::Rejected`].
pub fn fit<'a>(stage: &Stage<'a>, shape: Shape) -> Result<Fitted<'a>> {
    let fits = |bundle: &Bundle| stage.judge.excess(&bundle.code.text).is_none();
    let mut bundle = stage.bundler.bundle(shape).map_err(Failure::of_passes)?;
    if !shape.is_minified && !fits(&bundle) {
        bundle = stage
            .bundler
            .bundle(Shape { is_minified: true, ..shape })
            .map_err(Failure::of_passes)?;
    }
    if !shape.is_pruned || !shape.is_minified && fits(&bundle) {
        return Ok(Fitted { bundle, remark: None });
    }

    let _trimming = progress::begin(format!("trimming {}", stage.problem.name()));
    let rustc = ask::Rustc {
        stage: *stage,
        compiler: Compiler::for_judge(stage.problem.workspace, stage.judge)?,
    };
    let outcome = if rustc.is_understood()? {
        trim::trim(stage.bundler, &rustc)?
    } else {
        Outcome::Unproven(trim::oracle::UNREAD.into())
    };
    let reason = match outcome {
        Outcome::Trimmed { bundle: trimmed, doubt } => {
            bundle = trimmed;
            if fits(&bundle) { None } else { doubt }
        }
        Outcome::Unproven(reason) => Some(reason),
        Outcome::Broken if fits(&bundle) => None,
        Outcome::Broken => {
            let check = stage.compilation(&bundle, &rustc.compiler, &["--emit=metadata".into()])?;
            stage.compile(&bundle, &check)?;
            Some("the compiler cannot be asked about it".into())
        }
    };
    Ok(Fitted { bundle, remark: reason.map(|reason| format!("unused code was kept, as {reason}")) })
}

impl Fitted<'_> {
    /// Says by how much the judge's limit is exceeded, if it is, and where the bytes are.
    pub fn complaint(&self, stage: &Stage) -> Option<String> {
        let excess = stage.judge.excess(&self.bundle.code.text)?;
        Some(format!(
            "the bundle is {} even when minified, {} over {}'s limit of {}{}{}",
            excess.size,
            excess.over,
            stage.judge.name,
            excess.limit,
            trim::sizes(stage.bundler, &self.bundle.code.text),
            self.remark.as_ref().map_or(String::new(), |remark| format!("\nnote: {remark}")),
        ))
    }
}

//! Links a solution with its judge's stack, on the systems where that is settled by linking.

use contest_base::units::Bytes;
use contest_workspace::Problem;
use contest_workspace::compile::stack;
use contest_workspace::compile::toolchain::Compiler;
use contest_workspace::judge::Judge;
use contest_workspace::suite::Suite;

pub fn flag(compiler: &Compiler, problem: &Problem, judge: &Judge) -> Option<String> {
    stack::flag(compiler.host(), || size(problem, judge))
}

pub fn size(problem: &Problem, judge: &Judge) -> Bytes {
    // A suite that cannot be read is reported by the command that needs its cases.
    let suite = || Suite::of(problem).ok().flatten().unwrap_or_default();
    judge.stack().unwrap_or_else(|| suite().stack(judge))
}

//! Every combination of the values that `--param` lists, and which of them did best.

use super::Trial;
use crate::history::History;
use anyhow::{Result, ensure};
use contest_runner::Param;
use contest_workspace::Problem;
use contest_workspace::suite::records::RUNS_KEPT;

/// Each list has the values of one name. The last name's value changes fastest.
pub fn combinations(lists: &[Vec<Param>]) -> Result<Vec<Vec<Param>>> {
    let mut combinations: Vec<Vec<Param>> = vec![Vec::new()];
    for list in lists {
        let name = &list[0].name;
        ensure!(
            combinations[0].iter().all(|param| param.name != *name),
            "{name} is given twice; list its values in one, as in `--param {name}=1,2`"
        );
        ensure!(
            combinations.len() * list.len() <= RUNS_KEPT,
            "the grid has more than {RUNS_KEPT} combinations, which is as many runs as are kept"
        );
        let mut longer = Vec::new();
        for start in &combinations {
            longer.extend(list.iter().map(|param| [start, std::slice::from_ref(param)].concat()));
        }
        combinations = longer;
    }
    Ok(combinations)
}

pub struct Ranked {
    pub trial: Trial,
    /// Of a scored suite, against the bests as they are after the whole grid.
    pub percent: Option<f64>,
}

/// The best first: by score, or else by the cases that failed and then by time.
pub fn rank(problem: &Problem, trials: Vec<Trial>) -> Result<Vec<Ranked>> {
    let is_scored = trials.iter().any(|trial| trial.scores.is_some());
    let history = if is_scored { Some(History::of(problem)?) } else { None };
    let mut ranking = Vec::new();
    for trial in trials {
        let percent = match (&history, &trial.scores) {
            (Some(history), Some(scores)) => history.find(&scores.run.to_string())?.percent,
            _ => None,
        };
        ranking.push(Ranked { trial, percent });
    }
    let faults = |Ranked { trial, .. }: &Ranked| {
        let failed = trial.cases.iter().filter(|case| case.has_failed()).count();
        (failed, trial.cases.iter().map(|case| case.time).max())
    };
    let percent = |ranked: &Ranked| ranked.percent.unwrap_or_default();
    ranking.sort_by(|a, b| percent(b).total_cmp(&percent(a)).then(faults(a).cmp(&faults(b))));
    Ok(ranking)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_has_every_combination_once() {
        let grid = |lists: &[&str]| {
            combinations(&Vec::from_iter(lists.iter().map(|list| Param::parse_list(list).unwrap())))
        };
        let values = |params: &Vec<Param>| String::from_iter(params.iter().map(|it| &*it.value));
        let found = Vec::from_iter(grid(&["A=1,2", "B=x,y"]).unwrap().iter().map(values));
        assert_eq!(found, ["1x", "1y", "2x", "2y"]);
        assert_eq!(grid(&[]).unwrap(), [[]]);
        assert!(grid(&["A=1", "A=2"]).is_err());
    }
}

//! What a NAME means among the solutions of a catalog.

use super::catalog::{self, Catalog, Listing, Solution};
use super::task::{Task, index_in_title, is_index};
use crate::heading::Heading;
use crate::{Url, suggest};
use anyhow::{Result, bail};
use contest_base::files;
use std::path::{Path, PathBuf};

/// Equal for names that differ only in case, or in `-` for `_`.
fn is_same(a: &str, b: &str) -> bool {
    let fold = |byte: u8| if byte == b'-' { b'_' } else { byte.to_ascii_lowercase() };
    a.bytes().map(fold).eq(b.bytes().map(fold))
}

/// The solutions that a name means: one, or all of a contest or a folder.
pub fn find(manifest: Option<&Path>, name: &str) -> Result<Vec<Solution>> {
    let mut found = find_by_name(manifest, name)?;
    // Cargo takes a copy in `src/bin` for a bin, which has neither a URL nor a suite.
    if let [only] = &mut found[..]
        && !only.is_problem()
        && let Some(second) = second_in(&only.source)
    {
        *only = second;
    }
    Ok(found)
}

/// The second solution in this file, whichever package the user is in.
fn second_in(path: &Path) -> Option<Solution> {
    let file = dunce::canonicalize(path).ok().filter(|file| file.is_file())?;
    let home = file.ancestors().skip(1).find_map(crate::home_in)?;
    Catalog::read(Some(&home)).ok()?.second_solution(&file)
}

fn find_by_name(manifest: Option<&Path>, name: &str) -> Result<Vec<Solution>> {
    let mut paths = vec![PathBuf::from(name)];
    if let Some(path) = manifest {
        paths.push(if path.is_dir() { path.join(name) } else { path.with_file_name(name) });
    }
    for path in &paths {
        if let Some(solution) = by_source(path)?.or_else(|| second_in(path)) {
            return Ok(vec![solution]);
        }
    }

    let near = Catalog::read(manifest)?;
    if let Some(solution) = by_source(&near.folder().join(name))? {
        return Ok(vec![solution]);
    }
    let found = near.named(name)?;
    if !found.is_empty() {
        return Ok(found.into_iter().cloned().collect());
    }
    let everything = near.whole_repository();
    let found = everything.named(name)?;
    if !found.is_empty() {
        return Ok(found.into_iter().cloned().collect());
    }

    if let Some(second) = second_in(&near.folder().join(name)) {
        return Ok(vec![second]);
    }
    match &near.second_solutions_named(name)[..] {
        [] => {}
        [only] => return Ok(vec![only.clone()]),
        several => return Err(ambiguity(name, several.iter().map(|own| &*own.source))),
    }

    let mut message =
        format!("no problem is named `{name}`; {}", suggest(name, near.names().into_iter()));
    for fault in near.listings.iter().filter_map(|listing| listing.fault.as_ref()) {
        message += &format!("\ncannot look in {fault}");
    }
    if paths.iter().any(|path| Heading::read(path).url.is_some()) {
        message += "\nIf that solution was moved or is new, `contest repair` lists it.";
    }
    bail!(message)
}

/// The error for a name that several solutions have.
fn ambiguity<'a>(name: &str, sources: impl Iterator<Item = &'a Path>) -> anyhow::Error {
    const SHOWN: usize = 8;
    let paths: Vec<_> = sources.map(files::shown).collect();
    let more = if paths.len() > SHOWN { ", ..." } else { "" };
    let paths = paths[..paths.len().min(SHOWN)].join(", ");
    anyhow::anyhow!("`{name}` could be any of these; give its path: {paths}{more}")
}

/// The solution in this file, whichever package the user is in. The file may be a symbolic link,
/// and then its package lies above the link or above its target.
fn by_source(path: &Path) -> Result<Option<Solution>> {
    let (true, Ok(file)) = (path.is_file(), dunce::canonicalize(path)) else { return Ok(None) };
    let as_given = std::path::absolute(path)?;
    let folder = dunce::canonicalize(as_given.parent().unwrap_or(&as_given))?;
    let is_the_file =
        |own: &&Solution| dunce::canonicalize(&own.source).is_ok_and(|real| real == file);
    for above in folder.ancestors().chain(file.ancestors().skip(1)) {
        let manifest = above.join("Cargo.toml");
        if !manifest.is_file() {
            continue;
        }
        let Listing { solutions, fault, .. } = Listing::read(&manifest);
        if let Some(fault) = fault {
            bail!(fault);
        }
        // Following links is slow, and two solutions may link to one file, so namesakes come first.
        let (namesakes, others): (Vec<_>, Vec<_>) =
            solutions.iter().partition(|own| own.source.file_name() == path.file_name());
        if let Some(solution) = namesakes.into_iter().chain(others).find(is_the_file) {
            return Ok(Some(solution.clone()));
        }
    }
    Ok(None)
}

/// The solution that has this name, spelled exactly or loosely, or this alias, or else this contest
/// and letter, or this URL.
fn by_name<'a>(solutions: &[&'a Solution], name: &str) -> Result<Option<&'a Solution>> {
    let url = name.parse::<Url>().ok();
    let has_url = |solution: &Solution, test: fn(&Url, &Url) -> bool| {
        let Some(given) = &url else { return false };
        solution.url.as_ref().and_then(|own| own.parse().ok()).is_some_and(|own| test(given, &own))
    };
    let tests: [&dyn Fn(&Solution) -> bool; 7] = [
        &|solution| solution.name == name,
        &|solution| solution.alias == name,
        &|solution| is_same(&solution.name, name),
        &|solution| is_same(&solution.alias, name),
        &|solution| solution.is_task(name),
        &|solution| has_url(solution, is_page_of),
        &|solution| has_url(solution, is_same_task),
    ];
    for test in tests {
        let found: Vec<_> = solutions.iter().copied().filter(|solution| test(solution)).collect();
        match found[..] {
            [] => {}
            [only] => return Ok(Some(only)),
            _ => return Err(ambiguity(name, found.iter().map(|solution| &*solution.source))),
        }
    }
    Ok(None)
}

/// The one solution whose problem has this URL.
pub(super) fn by_url<'a>(solutions: &[&'a Solution], url: &Url) -> Option<&'a Solution> {
    let text = url.to_string();
    // A copy nearly always has the very text, which spares parsing every other URL.
    let same = solutions.iter().find(|solution| solution.url.as_ref() == Some(&text));
    same.copied().or_else(|| by_name(solutions, &text).ok()?)
}

fn is_same_site(given: &Url, stored: &Url) -> bool {
    given.host.trim_start_matches("www.") == stored.host.trim_start_matches("www.")
}

/// Whether `given` is the stored URL, perhaps with more after it, such as `/description/?lang=en`.
fn is_page_of(given: &Url, stored: &Url) -> bool {
    is_same_site(given, stored)
        && given.segments.starts_with(&stored.segments)
        && stored.query.iter().all(|part| given.query.contains(part))
}

/// As `/problemset/problem/118/A` and `/contest/118/problem/A` are.
fn is_same_task(given: &Url, stored: &Url) -> bool {
    let is_named_alike =
        given.segments.last().zip(stored.segments.last()).is_some_and(|(a, b)| is_same(a, b));
    is_same_site(given, stored)
        && is_named_alike
        && Task::at(given).is_some_and(|task| Some(task) == Task::at(stored))
}

impl Solution {
    /// Whether the name is its contest and its letter, as in `abc499_c` or `118/a`.
    fn is_task(&self, name: &str) -> bool {
        let (Some((contest, index)), Some(task)) = (name.rsplit_once(['_', '-', '/']), &self.task)
        else {
            return false;
        };
        is_same(index, &task.index) && self.contest_names().any(|own| is_same(own, contest))
    }

    /// Its contest's id, and its name up to the letter if that is longer: `118` and `cf118`.
    fn contest_names(&self) -> impl Iterator<Item = &str> {
        self.task.iter().flat_map(|task| {
            let start = self.name.rsplit_once(['_', '-']).map(|(start, _)| start);
            start.filter(|start| start.ends_with(&task.contest)).into_iter().chain([&*task.contest])
        })
    }

    /// The letter in the title that `new` and `listen` write below the URL.
    fn titled_index(&self) -> Option<String> {
        index_in_title(&Heading::read(&self.source).title?)
    }
}

impl Catalog {
    /// One solution, all of a contest or of a folder, or none if the name means nothing here.
    pub(super) fn named(&self, name: &str) -> Result<Vec<&Solution>> {
        // The package that the user is in comes first, so there `c` is its alias and not a letter.
        if let Some(own) = self.own_listing() {
            if let Some(fault) = &own.fault {
                bail!("{fault}");
            }
            if let Some(solution) = by_name(&Vec::from_iter(&own.solutions), name)? {
                return Ok(vec![solution]);
            }
        }
        if let Some(solution) = self.by_letter(&name.to_lowercase())? {
            return Ok(vec![solution]);
        }
        let examples = self.libraries.iter().flat_map(|library| &library.solutions);
        let solutions: Vec<_> = self.solutions().chain(examples).collect();
        if let Some(solution) = by_name(&solutions, name)? {
            return Ok(vec![solution]);
        }
        let all = |test: &dyn Fn(&Solution) -> bool| -> Vec<_> {
            solutions.iter().copied().filter(|solution| test(solution)).collect()
        };
        let contest = all(&|solution| solution.contest_names().any(|own| is_same(own, name)));
        Ok(match dunce::canonicalize(name) {
            Ok(folder) if contest.is_empty() => {
                all(&|solution| solution.source.starts_with(&folder) && solution.is_problem())
            }
            _ => contest,
        })
    }

    /// The solutions of the contest that a problem was last added to.
    fn newest_contest(&self) -> Result<Vec<&Solution>> {
        for listing in self.listings.iter().rev() {
            // This could be the newest, and a letter must never mean an older contest's problem.
            if let Some(fault) = &listing.fault {
                bail!("{fault}");
            }
            if let Some(last) = listing.solutions.iter().rev().find_map(|own| own.task.as_ref()) {
                let is_in_it = |solution: &&Solution| {
                    solution.task.as_ref().is_some_and(|task| task.contest == last.contest)
                };
                return Ok(listing.solutions.iter().filter(is_in_it).collect());
            }
        }
        Ok(Vec::new())
    }

    fn by_letter(&self, letter: &str) -> Result<Option<&Solution>> {
        let contest = match self.newest_contest() {
            Err(_) if !is_index(letter) => return Ok(None),
            contest => contest?,
        };
        let tasks = contest.iter().filter_map(|&own| Some((own, own.task.as_ref()?)));
        // A contest can share another's tasks: problem C of abc042 is `arc058_a`. The title knows,
        // and without one the task that is named after this contest comes first.
        let mut found: Vec<_> = tasks
            .filter(|(own, task)| own.titled_index().as_ref().unwrap_or(&task.index) == letter)
            .collect();
        if found.iter().any(|(own, task)| own.name.contains(&task.contest)) {
            found.retain(|(own, task)| own.name.contains(&task.contest));
        }
        match (&found[..], contest.first()) {
            ([(only, _)], _) => Ok(Some(only)),
            ([], Some(other)) if is_index(letter) => bail!(
                "no problem is named `{letter}`: the newest contest, {}, has only {}",
                other.contest_names().next().unwrap_or_default(),
                Vec::from_iter(contest.iter().map(|own| &*own.name)).join(", ")
            ),
            ([], _) => Ok(None),
            (several, _) => Err(ambiguity(letter, several.iter().map(|(own, _)| &*own.source))),
        }
    }

    /// A tool counts only where there is no problem. Of files saved at once, the newest problem wins.
    /// A second solution counts only beside a listed one, since elsewhere it may well be a bundle.
    pub(super) fn saved_last(&self) -> Option<Solution> {
        let mut seconds = self.second_solutions();
        seconds.retain(|second| {
            let is_beside = |own: &Solution| own.source.parent() == second.source.parent();
            second.source.parent() != Some(self.folder()) && self.solutions().any(is_beside)
        });
        let mut saved: Vec<_> = self
            .solutions()
            .chain(&seconds)
            .filter_map(|own| Some((catalog::modified(&own.source)?, own)))
            .collect();
        saved.sort_by_key(|&(time, _)| time);
        let mut latest_first = saved.into_iter().rev().map(|(_, solution)| solution);
        latest_first.clone().find(|solution| solution.is_problem()).or(latest_first.next()).cloned()
    }

    /// The names of all solutions and of their contests.
    pub fn names(&self) -> std::collections::BTreeSet<&str> {
        let contests = self.solutions().filter_map(|solution| solution.contest_names().next());
        self.solutions().map(|solution| &*solution.name).chain(contests).collect()
    }
}

#[cfg(test)]
mod tests;

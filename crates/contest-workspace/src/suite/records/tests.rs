use super::*;

const VERSION_1: &str = "contest-scores 1\r\nbest max 000000000000000a 9 first\r\n\
    run max 2026-01-31T09:30:00Z 9 1 2\r\nrun max 2026-01-31T09:30:00Z 9 1 2";

fn case() -> PastCase {
    PastCase { input: Fingerprint::parse("a").unwrap(), name: "two\nlines".into() }
}

fn run(time: &str, label: Option<&str>, total: i128) -> PastRun {
    PastRun {
        number: 0,
        time: time.into(),
        id: total.to_string(),
        goal: Goal::Max,
        label: label.map(String::from),
        params: vec!["T0=a \"b\"".into()],
        total: Score::Whole(total),
        passed: 1,
        cases: 2,
        is_whole: true,
        kept: None,
    }
}

/// Adds a run that is also the best, with its total as its source.
fn store(path: &Path, run: PastRun) {
    let (mut records, score) = (Records::load(path).unwrap(), run.total);
    records.store_best(Goal::Max, &case(), score).unwrap();
    assert_eq!(Records::load(path).unwrap().best(Goal::Max, case().input), Some(score));
    records.store_run(run, &[case(), case()], &[Some(score), None], &score.to_string()).unwrap();
    assert_eq!(Records::load(path).unwrap(), records);
}

#[test]
fn version_1_opens_whole_and_two_computers_merge() {
    let folder = tempfile::tempdir().unwrap();
    let [ours, theirs] = ["a", "b"].map(|name| folder.path().join(name).with_extension("scores"));
    let huge = 1 << 100;
    for (path, run) in [(&ours, run("2027", Some("mine"), 10)), (&theirs, run("2028", None, huge))]
    {
        fs::write(path, VERSION_1).unwrap();
        store(path, run);
    }
    let [our_text, their_text] = [&ours, &theirs].map(|path| fs::read_to_string(path).unwrap());
    let merged = format!("<<<<<<< HEAD\n{their_text}=======\n{our_text}{VERSION_1}\n>>>>>>> x\n");
    fs::write(&ours, merged).unwrap();

    let records = Records::load(&ours).unwrap();
    let runs = Vec::from_iter(records.runs(Goal::Max));
    let totals = Vec::from_iter(runs.iter().map(|run| run.total));
    assert_eq!(totals, [9, 9, 10, huge].map(Score::Whole));
    assert_eq!(Vec::from_iter(runs.iter().map(|run| run.number)), [1, 2, 3, 4]);
    assert_eq!(records.best(Goal::Max, case().input), Some(Score::Whole(huge)));
    assert_eq!(records.best(Goal::Min, case().input), None);
    assert_eq!(records.scores(runs[2]).unwrap(), [(&case(), Some(totals[2])), (&case(), None)]);
    assert_eq!(records.source(runs[2]).unwrap(), "10");
    assert!(records.source(runs[0]).is_err());
    assert_eq!(
        fs::read_to_string(folder.path().join(".gitattributes")).unwrap().trim(),
        MERGE_RULE
    );
}

#[test]
fn the_oldest_runs_without_a_label_go_with_their_sources() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.scores");
    store(&path, run("1", Some("baseline"), 1));
    store(&path, run("2", None, 2));
    let mut records = Records::load(&path).unwrap();
    let [baseline, oldest] = [0, 1].map(|index| records.runs[index].clone());
    records.runs.extend((3..).take(RUNS_KEPT - 1).map(|total| run("3", None, total)));
    records.store_run(run("4", None, 0), &[], &[], "").unwrap();
    assert_eq!(records.runs.len(), RUNS_KEPT + 1);
    assert!(records.runs.contains(&baseline) && !records.runs.contains(&oldest));
    assert!(records.source(&baseline).is_ok() && records.source(&oldest).is_err());
}

#[test]
fn a_damaged_or_newer_file_is_refused() {
    for (text, fault) in [
        ("mine", "1: expected"),
        ("contest-scores 3", "1: these scores are in format 3"),
        ("contest-scores 1\n\nbest max 1f", "3: not a"),
        ("contest-scores 2\nrun {\"number\":1", "2: not a"),
    ] {
        let error = format::read(text, &mut Records::default()).unwrap_err();
        assert!(error.to_string().starts_with(fault), "{text}");
    }
}

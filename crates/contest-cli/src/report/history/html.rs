//! `scores --html`: one page with its plots as SVG, which runs no script and loads nothing.

use super::{MOVES_LISTED, conclusion, findings, rating, score, settings, title};
use contest_engine::history::{Comparison, RatedRun};

const WIDTH: f64 = 880.0;
const HEIGHT: f64 = 300.0;
/// The edges of the area in which values are drawn.
const LEFT: f64 = 70.0;
const RIGHT: f64 = WIDTH - 15.0;
const TOP: f64 = 30.0;
const BOTTOM: f64 = HEIGHT - 45.0;

pub fn page(name: &str, runs: &[RatedRun], comparison: Option<&Comparison>) -> String {
    let name = escaped(name);
    let mut page = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>Scores of {name}</title>\n\
         <style>\n{}</style>\n<h1>Scores of {name}</h1>\n<h2>Runs over time</h2>\n{}",
        include_str!("page.css"),
        runs_plot(runs),
    );
    if let Some(comparison) = comparison {
        page += &comparison_section(comparison);
    }
    page += "<h2>All runs</h2>\n<table>\n";
    page += &row(
        "th",
        &["Run", "Time (UTC)", "Of best", "Total", "Passed", "Label and parameters"]
            .map(String::from),
    );
    for RatedRun { run, percent } in runs.iter().rev() {
        let (time, passed) =
            (run.time.replace(['T', 'Z'], " "), format!("{}/{}", run.passed, run.cases));
        page += &row(
            "td",
            &[
                run.number.to_string(),
                time,
                rating(*percent),
                run.total.to_string(),
                passed,
                settings(run),
            ],
        );
    }
    page + "</table>\n</html>\n"
}

fn runs_plot(runs: &[RatedRun]) -> String {
    let rated = Vec::from_iter(runs.iter().filter_map(|rated| Some((rated.run, rated.percent?))));
    if rated.is_empty() {
        return "<p>No run has a score for each case yet.</p>\n".into();
    }
    let percents = Vec::from_iter(rated.iter().map(|&(_, percent)| percent));
    let plot = Plot::new(&percents, rated.len());
    let (mut line, mut marks) = (String::new(), String::new());
    for (index, &(run, percent)) in rated.iter().enumerate() {
        let (x, y) = (plot.x(index), plot.y(percent));
        let tip = escaped(&format!("{}: {}", title(run), rating(Some(percent))));
        let radius = (plot.slot / 2.0).clamp(2.0, 5.0);
        line += &format!("{x:.1},{y:.1} ");
        marks += &format!(
            "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\"><title>{tip}</title></circle>\n"
        );
        if index % rated.len().div_ceil(20) == 0 {
            marks += &text(x, BOTTOM + 18.0, "middle", &run.number.to_string());
        }
    }
    plot.svg(
        "Mean percentage of today's best",
        "Run",
        &format!("<polyline points=\"{line}\"/>\n{marks}"),
    )
}

fn comparison_section(comparison: &Comparison) -> String {
    let lines = findings(comparison);
    let mut section = format!("<h2>Comparison: {}</h2>\n", escaped(&lines[0]));
    for line in &lines[1..] {
        section += &format!("<p>{}</p>\n", escaped(line));
    }
    section += &format!("<p><strong>{}</strong></p>\n", conclusion(comparison));
    section += &comparison_plot(comparison);
    section += "<table>\n";
    let [first, second] =
        [&comparison.first, &comparison.second].map(|rated| format!("Run {}", rated.run.number));
    section += &row("th", &["Points".into(), first, second, "Cases that moved most".into()]);
    for pair in comparison.pairs.iter().take(MOVES_LISTED) {
        let points = format!("{:+.2}", pair.points());
        section += &row(
            "td",
            &[points, score(pair.first.score), score(pair.second.score), pair.second.name.into()],
        );
    }
    section + "</table>\n"
}

/// A bar for each case, from the worst loss to the best gain.
fn comparison_plot(Comparison { pairs, points, .. }: &Comparison) -> String {
    let mut pairs = Vec::from_iter(pairs);
    pairs.sort_by(|a, b| a.points().total_cmp(&b.points()));
    let [low, high] = points.interval.unwrap_or([points.mean; 2]);
    let mut values = vec![0.0, low, high];
    values.extend(pairs.iter().map(|pair| pair.points()));
    let plot = Plot::new(&values, pairs.len());

    let mut marks =
        plot.bar(LEFT, RIGHT - LEFT, [low, high], "interval", "95% confidence interval");
    for (index, pair) in pairs.iter().enumerate() {
        let class = if pair.points() > 0.0 { "gain" } else { "loss" };
        let tip = format!(
            "{}: {} to {}",
            pair.second.name,
            score(pair.first.score),
            score(pair.second.score)
        );
        let width = if plot.slot > 3.0 { (plot.slot * 0.8).min(60.0) } else { plot.slot };
        marks += &plot.bar(plot.x(index) - width / 2.0, width, [0.0, pair.points()], class, &tip);
    }
    marks += &plot.level(points.mean, "mean");
    let caption = "Cases, from the worst loss to the best gain. Dashed: the mean, in its 95% confidence interval";
    plot.svg("Difference, in percentage points of the best", caption, &marks)
}

/// Places values on a vertical scale with round ticks, in columns of equal width.
struct Plot {
    /// The lowest and the highest tick, as multiples of `step`.
    ticks: [i64; 2],
    step: f64,
    /// The width of a column.
    slot: f64,
}

impl Plot {
    fn new(values: &[f64], columns: usize) -> Self {
        let low = values.iter().copied().fold(f64::INFINITY, f64::min);
        let high = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let rough = (high - low).max(0.001) / 6.0;
        let unit = 10_f64.powf(rough.log10().floor());
        let step =
            [1.0, 2.0, 5.0].into_iter().find(|factor| factor * unit >= rough).unwrap_or(10.0)
                * unit;
        let last = (high / step - 1e-6).ceil() as i64;
        let first = ((low / step).floor() as i64).min(last - 1);
        Self { ticks: [first, last], step, slot: (RIGHT - LEFT) / columns as f64 }
    }

    /// The middle of a column.
    fn x(&self, column: usize) -> f64 {
        LEFT + self.slot * (column as f64 + 0.5)
    }

    fn y(&self, value: f64) -> f64 {
        let [first, last] = self.ticks.map(|tick| tick as f64);
        BOTTOM - (BOTTOM - TOP) * (value / self.step - first) / (last - first)
    }

    fn level(&self, value: f64, class: &str) -> String {
        let y = self.y(value);
        format!(
            "<line class=\"{class}\" x1=\"{LEFT}\" x2=\"{RIGHT}\" y1=\"{y:.1}\" y2=\"{y:.1}\"/>\n"
        )
    }

    fn bar(&self, x: f64, width: f64, values: [f64; 2], class: &str, tip: &str) -> String {
        let [one, other] = values.map(|value| self.y(value));
        let (y, height, tip) = (one.min(other), (one - other).abs(), escaped(tip));
        format!(
            "<rect class=\"{class}\" x=\"{x:.2}\" y=\"{y:.1}\" width=\"{width:.2}\" height=\"{height:.1}\">\
             <title>{tip}</title></rect>\n"
        )
    }

    fn svg(&self, scale: &str, caption: &str, marks: &str) -> String {
        let mut svg = format!(
            "<svg viewBox=\"0 0 {WIDTH} {HEIGHT}\" role=\"img\" aria-label=\"{}\">\n",
            escaped(scale)
        );
        let digits = (-self.step.log10().floor()).max(0.0) as usize;
        for tick in self.ticks[0]..=self.ticks[1] {
            let value = tick as f64 * self.step;
            svg += &self.level(value, "tick");
            svg += &text(LEFT - 8.0, self.y(value) + 4.0, "end", &format!("{value:.digits$}"));
        }
        svg += &text(LEFT, 14.0, "start", scale);
        svg += &text((LEFT + RIGHT) / 2.0, HEIGHT - 6.0, "middle", caption);
        svg + marks + "</svg>\n"
    }
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{}</text>\n", escaped(words))
}

fn row(tag: &str, cells: &[String]) -> String {
    let cells: String =
        cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell))).collect();
    format!("<tr>{cells}</tr>\n")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

//! One spelling for what a browser, Markdown or the page's source gives.

use super::Callee;
use contest_statement::leetcode::signature::{Kind, Parameter};
use contest_statement::sentence::pattern;
use regex_lite::Captures;

/// The text without markup, with ASCII signs, and with `^` for the powers that survived.
pub fn clean(text: &str) -> String {
    const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
    let text = pattern!("<sup>([^<]*)</sup>").replace_all(text, "^$1");
    let text = pattern!(r"</?(?:sub|code|strong|em|b|li|ul|p)>|('\$')|\*\*|[`$]|\\([\[\]_*<>])")
        .replace_all(&text, "$1$2");
    let text = pattern!("[⁰¹²³⁴⁵⁶⁷⁸⁹]+").replace_all(&text, |raised: &Captures| {
        let digits =
            raised[0].chars().filter_map(|digit| RAISED.chars().position(|it| it == digit));
        digits.fold("^".to_owned(), |power, digit| power + &digit.to_string())
    });
    let mut cleaned = String::new();
    for sign in text.chars() {
        match sign {
            '≤' => cleaned += "<=",
            '≥' => cleaned += ">=",
            '≠' => cleaned += "!=",
            '×' | '⋅' => cleaned.push('*'),
            '−' | '–' => cleaned.push('-'),
            '‘' | '’' => cleaned.push('\''),
            '“' | '”' => cleaned.push('"'),
            '，' | '、' => cleaned.push(','),
            '\t' => cleaned.push(' '),
            _ => cleaned.push(sign),
        }
    }
    pattern!(r"\.(?:length\(\)|size\(\)|size\b|len\(\)|Length\b)")
        .replace_all(&cleaned, ".length")
        .into()
}

/// The lines of the list, with the sentences that only state a length or a range as formulas.
pub fn constraints(list: &str, callee: Callee) -> Vec<String> {
    let mut lines = Vec::new();
    for line in clean(list).lines() {
        let line = pattern!(r"^\s*(?:[-*•·] +|\d\. +)?").replace(line, "");
        let line = line.trim().trim_end_matches(['.', '。', ' ']);
        // The generator cannot aim at a cell that has to equal a later one.
        if let Some(cells) =
            pattern!(r"^(\w+\[[^=]*\]) == (\w+\[[^=]*\]) == (-?\d+)$").captures(line)
        {
            lines.extend([1, 2].map(|at| format!("{} == {}", &cells[at], &cells[3])));
        } else if !line.is_empty() {
            let formula = as_node_count(line, callee).or_else(|| as_range(line));
            // Letters have no order in a rule.
            let letters = pattern!(r"^('.') <= (.*) <= ('.')$");
            lines.push(
                letters.replace(formula.as_deref().unwrap_or(line), "$2 is from $1 to $3").into(),
            );
        }
    }
    lines
}

pub fn parameters(callee: Callee<'_>) -> Vec<&Parameter> {
    match callee {
        Callee::Function(parameters) => parameters.iter().collect(),
        Callee::Class(class) => class.functions.iter().flat_map(|it| &it.parameters).collect(),
    }
}

/// "The number of nodes in the tree is in the range [1, 9]" is `1 <= root.length <= 9`.
fn as_node_count(line: &str, callee: Callee) -> Option<String> {
    let count = pattern!(
        r"(?i)^the (?:total )?number of (?:the )?nodes (?:in|of) (?:the |each |both |this )?(?:given |binary |linked |linked-)*(\w+)(?: tree| list)? (?:is|will be|are) (.*)$",
        r"|^(?:给定|每个|每棵|两个|两棵|这?棵)*(?:二叉|二叉搜索)?(树|链?表|列表|\w+ )[中上内]?的?[节结]点的?(?:数目|数量|个数|总数|数) *(?:的?范围)?(?:都?在|是|为|介于|等于)(.*)$"
    );
    let found = count.captures(line)?;
    let [owner, amount] =
        [1, 2].map(|at| found.get(at).or(found.get(at + 2)).map_or("", |it| it.as_str().trim()));
    let with_nodes =
        parameters(callee).into_iter().filter(|it| matches!(it.kind, Kind::Tree | Kind::Linked));
    let is_all = pattern!("^(?:trees?|lists?|树|链?表|列表)$").is_match(owner);
    let names: Vec<_> = match is_all {
        true => with_nodes.map(|it| format!("{}.length", it.name)).collect(),
        false => vec![format!("{owner}.length")],
    };
    match &names[..] {
        [] => None,
        [only] if pattern!(r"^[a-z]\w*$").is_match(amount) => Some(format!("{only} == {amount}")),
        _ => between(&names.join(", "), amount),
    }
}

/// "`k` is in the range [1, n]" is `1 <= k <= n`.
fn as_range(line: &str) -> Option<String> {
    let sentence = pattern!(
        r"^([\w.\[\]]+(?:, [\w.\[\]]+)*)(?: (?:is|are|will be)| *的?(?:取?值)?(?:范围)?(?:都?在|是|为|介于))(.*)$"
    );
    let found = sentence.captures(line)?;
    between(&found[1], &found[2])
}

fn between(subjects: &str, range: &str) -> Option<String> {
    let ends = pattern!(
        r"^ *(?:(?:an integer )?(?:in|within)(?: the)?(?: inclusive)? range(?: of)?|范围|区间)? *\[([^,\[\]]+), ?([^,\[\]]+)\] *(?:的?范围)?(?:之?[内间]|中)?$",
        r"|^ *between ([\d^* -]+) and ([\d^* -]+)$|^ *([\d^* -]+)[和到与]([\d^* -]+)之间$"
    );
    let found = ends.captures(range)?;
    let mut ends = found.iter().skip(1).flatten().map(|end| end.as_str().trim());
    Some(format!("{} <= {subjects} <= {}", ends.next()?, ends.next()?))
}

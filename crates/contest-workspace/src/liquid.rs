//! As much of Liquid as paths in `compete.toml` use: `{{ variable | filter: argument }}`.
//!
//! Anything else is an error, so that no markup ends up in a path.

use anyhow::{Context, Result, bail, ensure};

pub struct Variables<'a> {
    /// `None` is Liquid's nil.
    pub values: &'a [(&'a str, Option<&'a str>)],
    /// What stands for a nil that no `default` filter replaced.
    pub nil: &'a str,
}

/// An error reads on from "the template has".
pub fn render(template: &str, variables: &Variables) -> Result<String> {
    ensure!(!template.contains("{%"), "a `{{% ... %}}` tag, which is not supported");
    let (mut rendered, mut rest) = (String::new(), template);
    while let Some((text, tail)) = rest.split_once("{{") {
        let (expression, tail) = tail.split_once("}}").context("an unclosed `{{`")?;
        // A `-` just inside the braces swallows the white space outside them.
        rendered += if expression.starts_with('-') { text.trim_end() } else { text };
        rest = if expression.ends_with('-') { tail.trim_start() } else { tail };
        let value = evaluate(expression.trim_matches('-'), variables)?;
        rendered += value.as_deref().unwrap_or(variables.nil);
    }
    Ok(rendered + rest)
}

/// Splits at each `separator` that is outside quotes.
fn split(text: &str, separator: char) -> Vec<&str> {
    let mut quote = None;
    let is_separator = |c: char| {
        match quote {
            Some(open) if c == open => quote = None,
            None if c == '"' || c == '\'' => quote = Some(c),
            _ => {}
        }
        quote.is_none() && c == separator
    };
    text.split(is_separator).map(str::trim).collect()
}

fn evaluate(expression: &str, variables: &Variables) -> Result<Option<String>> {
    let steps = split(expression, '|');
    let mut value = operand(steps[0], variables)?;
    for step in &steps[1..] {
        let (name, arguments) = match step.split_once(':') {
            Some((name, arguments)) => (name.trim(), split(arguments, ',')),
            None => (*step, Vec::new()),
        };
        let arguments: Vec<_> = arguments
            .into_iter()
            .map(|argument| operand(argument, variables).map(Option::unwrap_or_default))
            .collect::<Result<_>>()?;
        let filtered = filter(value.as_deref().unwrap_or_default(), name, &arguments)
            .with_context(|| format!("the unsupported filter `{step}`"))?;
        value = Some(filtered).filter(|filtered| value.is_some() || !filtered.is_empty());
    }
    Ok(value)
}

/// A string, a whole number or a variable.
fn operand(text: &str, variables: &Variables) -> Result<Option<String>> {
    let quoted = |quote| {
        text.strip_prefix(quote)?.strip_suffix(quote).filter(|inside| !inside.contains(quote))
    };
    if let Some(literal) = quoted('"').or(quoted('\'')).or(text.parse::<i32>().ok().map(|_| text)) {
        return Ok(Some(literal.to_owned()));
    }
    match variables.values.iter().find(|(name, _)| *name == text) {
        Some((_, value)) => Ok(value.map(String::from)),
        None => bail!("the unknown variable `{text}`"),
    }
}

fn filter(text: &str, name: &str, arguments: &[String]) -> Option<String> {
    let length = text.chars().count();
    let slice = |start: isize, count| {
        let start = if start < 0 { length.checked_add_signed(start)? } else { start as usize };
        Some(text.chars().skip(start).take(count).collect::<String>())
    };
    Some(match (name, arguments) {
        ("kebabcase", []) => heck::AsKebabCase(text).to_string(),
        ("downcase", []) => text.to_lowercase(),
        ("upcase", []) => text.to_uppercase(),
        ("capitalize", []) => slice(0, 1)?.to_uppercase() + &slice(1, length)?,
        ("strip", []) => text.trim().to_owned(),
        ("default", [other]) => if text.is_empty() { other } else { text }.to_owned(),
        ("append", [end]) => format!("{text}{end}"),
        ("prepend", [start]) => format!("{start}{text}"),
        ("remove", [part]) => text.replace(part, ""),
        ("remove_first", [part]) => text.replacen(part, "", 1),
        ("replace", [old, new]) => text.replace(old, new),
        ("replace_first", [old, new]) => text.replacen(old, new, 1),
        ("slice", [start]) => slice(start.parse().ok()?, 1).unwrap_or_default(),
        ("slice", [start, count]) => {
            slice(start.parse().ok()?, count.parse().ok()?).unwrap_or_default()
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const VARIABLES: Variables =
        Variables { values: &[("contest", Some("abc_499")), ("nothing", None)], nil: "nil" };

    #[test]
    fn variables_go_through_filters() {
        for (template, expected) in [
            ("./{{ contest }}/{{contest|kebabcase|upcase}}", "./abc_499/ABC-499"),
            (
                "{{ nothing | default: 'problems' }} {{ contest | default: 'x' }}",
                "problems abc_499",
            ),
            ("{{ nothing | downcase }} {{ nothing | default: contest }}", "nil abc_499"),
            ("{{ contest | slice: 0, 3 | capitalize }}/{{ contest | slice: -3, 9 }}", "Abc/499"),
            ("{{ contest | replace: \"_\", '|,:' | prepend: 'x' | append: 1 }}", "xabc|,:4991"),
            ("{{ 'twoSum' | kebabcase }}", "two-sum"),
            ("a {{- contest | remove: 'abc' | remove_first: 9 -}} b", "a_49b"),
        ] {
            assert_eq!(render(template, &VARIABLES).unwrap(), expected, "{template}");
        }
    }

    #[test]
    fn what_cannot_be_rendered_is_an_error() {
        for (template, cause) in [
            ("{% if contest %}a{% endif %}", "tag"),
            ("{{ contest", "unclosed"),
            ("{{ round }}", "unknown variable `round`"),
            ("{{ }}", "unknown variable"),
            ("{{ 'a' 'b' }}", "unknown variable"),
            ("{{ contest | split: '_' }}", "unsupported filter `split: '_'`"),
            ("{{ contest | slice: 'x' }}", "unsupported filter"),
        ] {
            let error = render(template, &VARIABLES).unwrap_err().to_string();
            assert!(error.contains(cause), "{template}: {error}");
        }
    }
}

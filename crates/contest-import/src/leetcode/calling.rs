//! Decides how a solution is called, and which examples fit that call.

use super::api::{Api, Call};
use super::examples::{Example, Written};
use super::starter::Starter;
use super::wording::Subject;
use anyhow::{Context, Result, bail, ensure};
use contest_statement::leetcode::code::{closure, driver_line, stand_ins};
use contest_statement::leetcode::signature::{Function, Kind, Parameter, same_name};
use contest_statement::leetcode::values::Argument;
use serde_json::Value;

pub struct Calling {
    /// The lines after the solution, which call it.
    pub driver: String,
    pub cases: Cases,
}

/// What the problem's cases hold.
pub enum Cases {
    /// A line for each input, and one answer.
    Values { inputs: Vec<Parameter>, answer: Kind, is_shortened: bool },
    /// A design class's method names and argument lists, and a list of results.
    Calls,
    /// None can run, for this reason.
    Unrunnable(String),
}

impl Calling {
    /// `page` is the whole paste. The examples tell a design class from other classes.
    pub fn new(starter: &Starter, page: &str, examples: &[Written]) -> Self {
        let shown: Vec<_> = examples.iter().filter_map(|it| it.arguments().ok()).collect();
        if let Some(api) = Api::find(starter, page, &shown) {
            let call = Call::new(&api, starter, shown.first().map_or(&[], Vec::as_slice));
            let driver = call.driver();
            let cases = match &call.unknown[..] {
                [] => Cases::values(call.inputs, call.answer),
                unknown => {
                    Cases::Unrunnable(format!("only the site knows {}", unknown.join(" and ")))
                }
            };
            return Self { driver, cases };
        }
        let lists_calls = |arguments: &Vec<Argument>| {
            let start = format!("[\"{}\"", starter.class.name).to_lowercase();
            arguments.first().is_some_and(|first| first.value.to_lowercase().starts_with(&start))
        };
        let scripted = if shown.iter().any(lists_calls) {
            None
        } else {
            Self::round_trip(starter).or_else(|| Self::iterator(starter))
        };
        scripted.unwrap_or_else(|| match starter.constructor() {
            Some(constructor) => Self::design(starter, constructor),
            None => Self::function(starter),
        })
    }

    fn function(starter: &Starter) -> Self {
        let function = starter.entry();
        let changed = function.parameters.iter().find(|parameter| parameter.is_reference);
        let is_shortened = function.result == Kind::Integer
            && changed.is_some_and(|list| matches!(list.kind, Kind::List(_)));
        let answer = match changed {
            Some(changed) if is_shortened || function.result == Kind::Unit => &changed.kind,
            _ => &function.result,
        };
        Self {
            driver: driver_line(&format!("{}::{}", starter.class.name, function.call())),
            cases: Cases::Values {
                inputs: function.parameters.clone(),
                answer: answer.clone(),
                is_shortened,
            },
        }
    }

    fn design(starter: &Starter, constructor: &Function) -> Self {
        let functions = [constructor].into_iter().chain(starter.class.methods());
        let calls: Vec<_> = functions.map(Function::call).collect();
        let call = format!("{}::{}", starter.class.name, calls.join(", "));
        Self { driver: driver_line(&call), cases: Cases::Calls }
    }

    /// A class whose second function undoes its first. The answer is what comes back.
    fn round_trip(starter: &Starter) -> Option<Self> {
        let class = &starter.class.name;
        let functions: Vec<_> =
            starter.class.functions.iter().filter(|function| function.name != "new").collect();
        let &[encode, decode] = &functions[..] else { return None };
        let ([original], [encoded]) = (&encode.parameters[..], &decode.parameters[..]) else {
            return None;
        };
        let is_pair = encode.result == encoded.kind
            && decode.result == original.kind
            && encode.is_method == decode.is_method
            // In code that is written already, the second function may be a helper of the first.
            && (class != "Solution" || encode.is_public == decode.is_public);
        if !is_pair || starter.constructor().is_some_and(|new| !new.parameters.is_empty()) {
            return None;
        }
        let callee = if encode.is_method { "codec.".into() } else { format!("{class}::") };
        let mut steps = vec![
            format!("let {} = {callee}{};", encoded.name, encode.call()),
            format!("{callee}{}", decode.call()),
        ];
        if encode.is_method {
            let made = if starter.constructor().is_some() { "::new()" } else { " {}" };
            steps.insert(0, format!("let mut codec = {class}{made};"));
        }
        let mut driver = driver_line(&closure(&original.name, &steps));
        if !starter.declares_class() {
            driver += &stand_ins(&[format!("struct {class};")]);
        }
        Some(Self { driver, cases: Cases::values(vec![original.clone()], original.kind.clone()) })
    }

    /// A class with `has_next` and `next`. The answer is all that it yields.
    fn iterator(starter: &Starter) -> Option<Self> {
        let (constructor, next) = (starter.constructor()?, starter.class.function("next")?);
        let has_next = starter.class.function("has_next")?;
        let names: Vec<_> = constructor.parameters.iter().map(|it| it.name.as_str()).collect();
        let steps = [
            format!("let mut items = {}::{};", starter.class.name, constructor.call()),
            format!(
                "Vec::from_iter(std::iter::from_fn(|| items.{}.then(|| items.{})))",
                has_next.call(),
                next.call()
            ),
        ];
        let answer = Kind::List(next.result.clone().into());
        (starter.class.methods().count() == 2).then(|| Self {
            driver: driver_line(&closure(&names.join(", "), &steps)),
            cases: Cases::values(constructor.parameters.clone(), answer),
        })
    }

    /// What the statement's words about the answer apply to.
    pub fn subject<'a>(&'a self, starter: &'a Starter) -> Subject<'a> {
        let results = match &self.cases {
            Cases::Values { answer, .. } => vec![answer],
            Cases::Calls => starter.class.methods().map(|method| &method.result).collect(),
            Cases::Unrunnable(_) => vec![&starter.entry().result],
        };
        let parameters = starter.class.functions.iter().flat_map(|function| &function.parameters);
        Subject {
            results,
            is_design: matches!(self.cases, Cases::Calls),
            input_names: parameters.map(|parameter| parameter.name.as_str()).collect(),
        }
    }

    /// The example as a case, if the driver can run it and could give its answer.
    pub fn read(&self, starter: &Starter, written: &Written) -> Result<Example> {
        match &self.cases {
            Cases::Values { inputs, answer, is_shortened } => {
                let mut example = written.read(*is_shortened)?;
                arrange(&mut example.arguments, inputs);
                let values: Vec<_> = example.arguments.iter().map(|it| json(&it.value)).collect();
                check_arguments(&values, inputs)?;
                ensure!(
                    answer.holds(&json(&example.answer)),
                    "its answer is not of the type that the code gives"
                );
                Ok(example)
            }
            Cases::Calls => {
                let example = written.read(false)?;
                check_calls(starter, &example).map(|()| example)
            }
            Cases::Unrunnable(reason) => bail!("{reason}"),
        }
    }
}

impl Cases {
    fn values(inputs: Vec<Parameter>, answer: Kind) -> Self {
        Self::Values { inputs, answer, is_shortened: false }
    }
}

fn json(case_text: &str) -> Value {
    serde_json::from_str(case_text).unwrap_or_default()
}

/// Puts the arguments in the order of the inputs, if each one is named after an input.
fn arrange(arguments: &mut [Argument], inputs: &[Parameter]) {
    let place = |argument: &Argument| {
        let name = argument.name.as_deref()?;
        inputs.iter().position(|input| same_name(name, &input.name))
    };
    if arguments.iter().all(|argument| place(argument).is_some()) {
        arguments.sort_by_key(place);
    }
}

fn check_arguments(values: &[Value], parameters: &[Parameter]) -> Result<()> {
    let names: Vec<_> = parameters.iter().map(|parameter| parameter.name.as_str()).collect();
    ensure!(
        values.len() == parameters.len(),
        "it has {}, but the code takes ({})",
        contest_base::units::count(values.len(), "argument"),
        names.join(", ")
    );
    match parameters.iter().zip(values).find(|(parameter, value)| !parameter.kind.holds(value)) {
        Some((parameter, _)) => bail!("its `{}` is no `{}`", parameter.name, parameter.written),
        None => Ok(()),
    }
}

fn check_calls(starter: &Starter, example: &Example) -> Result<()> {
    let lists = || {
        let [names, arguments] = &example.arguments[..] else { return None };
        let names: Vec<String> = serde_json::from_str(&names.value).ok()?;
        let arguments: Vec<Vec<Value>> = serde_json::from_str(&arguments.value).ok()?;
        Some((names, arguments))
    };
    let (names, arguments) = lists().context("it is not method names and argument lists")?;
    let results = json(&example.answer).as_array().map_or(0, Vec::len);
    ensure!(
        names.len() == arguments.len() && names.len() == results,
        "its lists of calls, arguments and results differ in length"
    );
    for (index, (name, values)) in names.iter().zip(&arguments).enumerate() {
        let called = if index == 0 && same_name(name, &starter.class.name) { "new" } else { name };
        let function = starter.class.function(called);
        let function = function.with_context(|| format!("the code has no `{name}`"))?;
        check_arguments(values, &function.parameters)
            .with_context(|| format!("call {}", index + 1))?;
    }
    Ok(())
}

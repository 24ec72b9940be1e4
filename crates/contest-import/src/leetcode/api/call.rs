//! How the driver calls a solution that uses an API.

use super::behaviour;
use super::declared::Declared;
use super::site::Api;
use crate::leetcode::starter::Starter;
use contest_statement::leetcode::code::{closure, driver_line, stand_ins};
use contest_statement::leetcode::signature::{Function, Kind, Parameter, same_name};
use contest_statement::leetcode::values::Argument;
use serde_json::Value;

pub struct Call {
    /// The lines of a case.
    pub inputs: Vec<Parameter>,
    pub answer: Kind,
    /// What only the site knows. Cases can run if there is nothing.
    pub unknown: Vec<String>,
    /// The statements of the driver's closure.
    steps: Vec<String>,
    stand_ins: Vec<String>,
}

impl Call {
    /// `example` has the arguments of one example, or none.
    pub fn new(api: &Api, starter: &Starter, example: &[Argument]) -> Self {
        let entry = starter.entry();
        let inputs = inputs(entry, example);
        let mut hidden = inputs.clone();
        hidden.retain(|input| entry.parameters.iter().all(|it| it.name != input.name));
        let only_hidden = if let [only] = &hidden[..] { Some(only) } else { None };

        let body =
            |function: &Declared| behaviour::body(function, &api.functions, entry, only_hidden);
        let unwritten = api.functions.iter().filter(|function| body(function).is_none());
        let mut call = Self {
            inputs,
            answer: entry.result.clone(),
            unknown: unwritten.map(|function| format!("`{}`", function.name)).collect(),
            steps: Vec::new(),
            stand_ins: api.items(&body),
        };
        let mut last_step = call.of_entry(api, starter, only_hidden);
        if let Some(count) = only_hidden.filter(|hidden| behaviour::counts_calls(entry, hidden)) {
            last_step = format!("Vec::from_iter((0..{}).map(|_| {last_step}))", count.name);
            call.answer = Kind::List(call.answer.into());
        } else if !hidden.is_empty() {
            call.hide(&hidden);
            if api.functions.is_empty() {
                call.unknown.push("what the examples' other values are for".into());
            }
        }
        if matches!(call.answer, Kind::Other | Kind::Unit) {
            call.unknown.push("how the answer is shown".into());
            last_step.push(';');
        }
        call.steps.push(last_step);
        call
    }

    /// The lines after the solution.
    pub fn driver(&self) -> String {
        let typed = self.inputs.iter().map(|input| format!("{}: {}", input.name, input.written));
        let parameters = typed.collect::<Vec<_>>().join(", ");
        driver_line(&closure(&parameters, &self.steps)) + &stand_ins(&self.stand_ins)
    }

    /// The expression that calls the solution's function.
    fn of_entry(&mut self, api: &Api, starter: &Starter, hidden: Option<&Parameter>) -> String {
        let entry = starter.entry();
        let argument = |parameter: &Parameter| {
            let name = &parameter.name;
            if api.types.contains(&parameter.written) {
                parameter.passed(&parameter.written)
            } else if self.inputs.iter().any(|input| input.name == *name) {
                parameter.passed(name)
            } else if let Some(size) = hidden.and_then(|it| behaviour::size(parameter, it)) {
                self.steps.push(format!("let {name} = {size};"));
                parameter.passed(name)
            } else {
                self.unknown.push(format!("`{name}`"));
                format!("unimplemented!(\"the argument {name}\")")
            }
        };
        let arguments = entry.parameters.iter().map(argument).collect::<Vec<_>>().join(", ");
        let separator = if entry.is_method { "." } else { "::" };
        let call = format!("{}{separator}{}({arguments})", starter.class.name, entry.name);
        if entry.is_unsafe { format!("unsafe {{ {call} }}") } else { call }
    }

    /// Puts the inputs that the solution is not given where the stand-ins can read them.
    fn hide(&mut self, hidden: &[Parameter]) {
        let names = tuple(hidden.iter().map(|input| input.name.as_str()));
        let types = tuple(hidden.iter().map(|input| input.written.as_str()));
        self.steps.push(format!("HIDDEN.set({names});"));
        let place = format!("static HIDDEN: std::cell::RefCell<{types}> = Default::default()");
        self.stand_ins.insert(0, format!("thread_local!({place});"));
    }
}

/// The lines of a case: the example's, named after the parameters that they are for.
fn inputs(entry: &Function, example: &[Argument]) -> Vec<Parameter> {
    let mut wanted: Vec<_> = entry.parameters.iter().filter(|it| it.kind != Kind::Other).collect();
    if example.is_empty() {
        return wanted.into_iter().cloned().collect();
    }
    let mut inputs: Vec<Parameter> = Vec::new();
    for (index, argument) in example.iter().enumerate() {
        let value = serde_json::from_str(&argument.value).unwrap_or_default();
        let is_for = |parameter: &&Parameter| match &argument.name {
            Some(name) => same_name(name, &parameter.name),
            None => parameter.kind.holds(&value),
        };
        if let Some(place) = wanted.iter().position(is_for) {
            inputs.push(wanted.remove(place).clone());
            continue;
        }
        let is_usable = |name: &String| {
            syn::parse_str::<syn::Ident>(name).is_ok() && inputs.iter().all(|it| it.name != *name)
        };
        // The list behind an API's object often has the name of the parameter that takes the object.
        let taken = |name: &String| entry.parameters.iter().any(|it| it.name == *name);
        let name = argument.name.clone().filter(|name| is_usable(name) && !taken(name));
        inputs.push(hidden_input(name.unwrap_or_else(|| format!("hidden{index}")), &value));
    }
    inputs
}

/// An input whose type only its value tells.
fn hidden_input(name: String, value: &Value) -> Parameter {
    let (kind, written) = match value {
        Value::Array(items) => {
            let item = hidden_input(String::new(), items.first().unwrap_or(&Value::Null));
            (Kind::List(item.kind.into()), format!("Vec<{}>", item.written))
        }
        Value::String(_) => (Kind::Text, "String".into()),
        Value::Bool(_) => (Kind::Bool, "bool".into()),
        _ if value.is_f64() => (Kind::Float, "f64".into()),
        _ => (Kind::Integer, "i32".into()),
    };
    Parameter { name, kind, written, is_reference: false }
}

/// One item as it is, or several as a tuple.
fn tuple<'a>(items: impl Iterator<Item = &'a str>) -> String {
    match &items.collect::<Vec<_>>()[..] {
        [only] => only.to_string(),
        several => format!("({})", several.join(", ")),
    }
}

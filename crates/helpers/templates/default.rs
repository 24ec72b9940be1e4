use helpers::{input::Input, output::Output};

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    let n: usize = input.read();
    output.line(n);
}

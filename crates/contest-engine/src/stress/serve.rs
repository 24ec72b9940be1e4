// The `main` of a built stress file, which is `mod stress`. It takes `RESULTS TASK [SEED COUNT]`:
//
// | TASK                | Standard input           | Fields written                          |
// |---------------------|--------------------------|-----------------------------------------|
// | parts               |                          | The names of the functions that it has  |
// | generate            | Choices, without a SEED  | For each round: choices, input          |
// | generate-and-answer | The same                 | For each round: choices, input, answer  |
// | answer              | An input                 | The answer                              |
// | largest             |                          | An input                                |
//
// Fields go to the file RESULTS, each after a line with its length, since the user's code may print.

/// A batch of rounds ends early after this long, so that slow rounds are shared among the workers.
const BATCH_TIME: std::time::Duration = std::time::Duration::from_millis(50);
/// A generator decides its sizes within this many choices, as a rule.
const SIZE_CHOICES: usize = 8;

/// What stands in for a function that the stress file does not have.
mod absent {
    pub fn generate(_: &mut crate::Gen) -> String {
        unreachable!("the stress file has no `generate`")
    }

    pub fn brute(_: &str) -> String {
        unreachable!("the stress file has no `brute`")
    }
}

#[allow(unused_imports)]
fn main() {
    // A name from the inner block's glob hides the same name from the outer one's.
    use crate::absent::*;
    {
        use crate::stress::*;
        let parts =
            [("generate", crate::is_present(&generate)), ("brute", crate::is_present(&brute))];
        crate::serve(&parts, generate, brute);
    }
}

fn is_present<F>(_function: &F) -> bool {
    !std::any::type_name::<F>().contains("::absent::")
}

fn serve(parts: &[(&str, bool)], generate: fn(&mut Gen) -> String, brute: fn(&str) -> String) {
    let arguments: Vec<_> = std::env::args().collect();
    let number = |at: usize| arguments.get(at).map(|text| text.parse::<u64>().expect("a number"));
    let (task, seed, count) = (arguments[2].as_str(), number(3), number(4).unwrap_or(1));
    let given = std::io::read_to_string(std::io::stdin()).expect("text on standard input");
    let mut results = std::fs::File::create(&arguments[1]).expect("a file to write to");
    let mut write = |field: &str| {
        let text = format!("{}\n{}", field.len(), field);
        std::io::Write::write_all(&mut results, text.as_bytes()).expect("room to write")
    };
    match task {
        "parts" => parts.iter().filter(|(_, is_there)| *is_there).for_each(|(name, _)| write(name)),
        "answer" => write(&with_last_newline(brute(&given))),
        "largest" => write(&with_last_newline(largest(generate, seed.unwrap_or(0)))),
        _ => {
            let start = std::time::Instant::now();
            for offset in
                (0..count).take_while(|&offset| offset == 0 || start.elapsed() < BATCH_TIME)
            {
                let mut generator = match seed {
                    Some(first) => Gen::new(first + offset),
                    None => replaying(&given),
                };
                let input = with_last_newline(generate(&mut generator));
                write(&join(&generator.made));
                write(&input);
                if task == "generate-and-answer" {
                    write(&with_last_newline(brute(&input)));
                }
            }
        }
    }
}

fn replaying(choices: &str) -> Gen {
    let choices: Vec<u64> =
        choices.split_whitespace().map(|it| it.parse().expect("a number")).collect();
    Gen::with_mode(0, Mode::Replayed(choices.into_iter()))
}

/// Raises each of the first choices to its top, unless that makes the input clearly shorter. Raising
/// them all would hang a generator that draws until two values differ.
fn largest(generate: fn(&mut Gen) -> String, seed: u64) -> String {
    let with =
        |places: &[usize]| generate(&mut Gen::with_mode(seed, Mode::Highest(places.to_vec())));
    let mut places = Vec::new();
    let mut best = with(&places);
    for place in 0..SIZE_CHOICES {
        places.push(place);
        let raised = with(&places);
        // The digits of the random rest make lengths differ a little.
        if raised.len() + raised.len() / 10 + 1 >= best.len() {
            best = raised;
        } else {
            places.pop();
        }
    }
    best
}

fn with_last_newline(text: String) -> String {
    if text.is_empty() || text.ends_with('\n') {
        text
    } else {
        text + "\n"
    }
}

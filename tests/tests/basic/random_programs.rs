//! Random expressions and tangles of loops, compared with the model.

use std::collections::HashSet;

use fastrand::Rng;

use crate::model::{
    Ending, Expression, Factor, Model, Statement, Sum, Term, VARIABLES, letter, line_number,
};
use crate::rig::Rig;

const EDGE_NUMBERS: [i32; 12] = [
    0, 1, 127, 128, 181, 182, 255, 256, 16384, 32766, 32767, 32768,
];

/// One or more parts: the first after one of `leads`, the others after one of `joints`.
fn chain<T>(
    random: &mut Rng,
    (leads, joints): (&[&'static str], [&'static str; 2]),
    mut part: impl FnMut(&mut Rng) -> T,
) -> Vec<(&'static str, T)> {
    let mut parts = vec![(*random.choice(leads).unwrap(), part(random))];
    while parts.len() < 3 && random.u8(..5) < 2 {
        parts.push((random.choice(joints).unwrap(), part(random)));
    }
    parts
}

fn expression(random: &mut Rng, depth: u32) -> Expression {
    let factor = |random: &mut Rng| match random.u8(..16) {
        0 | 1 if depth > 0 => Factor::Bracket(Box::new(expression(random, depth - 1))),
        2 if depth > 0 => Factor::Abs(Box::new(expression(random, depth - 1))),
        3 => Factor::Remainder,
        4 => Factor::Number(random.choice(EDGE_NUMBERS).unwrap()),
        5 => Factor::Number(random.i32(0..32768)),
        6..9 => Factor::Variable(random.usize(..VARIABLES)),
        9..12 => Factor::Number(random.i32(1..300)),
        _ => Factor::Number(random.i32(1..10)),
    };
    let term = |random: &mut Rng| Term(chain(random, (&[""], ["×", "÷"]), factor));
    let sum = |random: &mut Rng| Sum(chain(random, (&["", "", "-", "+"], ["+", "-"]), term));
    let relation = random.choice(["=", "#", "<", ">", "<=", ">="]).unwrap();
    Expression(
        sum(random),
        (random.u8(..5) == 0).then(|| (relation, sum(random))),
    )
}

fn sum_of(terms: impl IntoIterator<Item = (&'static str, Factor)>) -> Sum {
    Sum(terms
        .into_iter()
        .map(|(sign, factor)| (sign, Term(vec![("", factor)])))
        .collect())
}

fn small_value(random: &mut Rng) -> Sum {
    let sign = if random.u8(..4) == 0 { "-" } else { "" };
    sum_of([match random.u8(..20) {
        0 => (sign, Factor::Number(32766)),
        1..4 => (sign, Factor::Variable(random.usize(..VARIABLES))),
        _ => (sign, Factor::Number(random.i32(0..4))),
    }])
}

/// The last variable is no loop's, so that what is added to it tells the path taken.
fn flow_statement(random: &mut Rng, lines: usize) -> Statement {
    let small = |random: &mut Rng| Expression(small_value(random), None);
    let (variable, trail) = (random.usize(..3), VARIABLES - 1);
    match random.u8(..20) {
        0..6 => {
            let step = (random.u8(..3) == 0).then(|| small(random));
            Statement::For(variable, small(random), small(random), step)
        }
        6..10 => Statement::Next(variable),
        10 | 11 => Statement::If(Expression(
            small_value(random),
            Some(("<", small_value(random))),
        )),
        12 => Statement::Goto(random.usize(..lines)),
        13 | 14 => Statement::Gosub(random.usize(..lines)),
        15 => Statement::Return,
        16 => Statement::Assign(variable, small(random)),
        _ => {
            let mark = Factor::Number(random.i32(1..99));
            let terms = [("", Factor::Variable(trail)), ("+", mark)];
            Statement::Assign(trail, Expression(sum_of(terms), None))
        }
    }
}

/// Checks one program, unless the model or the line buffer cannot hold it.
fn check(lines: &[Vec<Statement>]) -> Option<Ending> {
    let spell = |(index, line): (usize, &Vec<Statement>)| {
        let statements: String = line.iter().map(ToString::to_string).collect();
        format!("{} {statements}", line_number(index))
    };
    let listing = lines
        .iter()
        .enumerate()
        .map(spell)
        .collect::<Vec<_>>()
        .join("\n");
    basic::check_fits(&crate::rig::codes(&listing)).ok()?;
    let mut model = Model::default();
    let ending = model.run(lines)?;

    let rig = Rig::after(&listing);
    let screen = rig.screen();
    let expected = ending.map_or(">█".to_owned(), |(error, line)| {
        format!("{error}\n{line:4} ")
    });
    assert!(
        screen.starts_with(&expected),
        "{listing}\ngave\n{screen}\nnot\n{expected}"
    );
    let variables = std::array::from_fn(|index| i32::from(rig.variable(letter(index))));
    assert_eq!(variables, model.variables, "\n{listing}");
    Some(ending)
}

#[test]
fn expressions_agree_with_the_model() {
    let mut random = Rng::with_seed(1);
    let mut program = || -> Vec<_> {
        let line = |variable| vec![Statement::Assign(variable, expression(&mut random, 2))];
        (0..VARIABLES).map(line).collect()
    };
    let endings: Vec<_> = std::iter::repeat_with(|| check(&program()))
        .flatten()
        .take(400)
        .collect();
    let clean = endings.iter().filter(|ending| ending.is_none()).count();
    assert!(
        (50..350).contains(&clean),
        "{clean} of the programs had no error"
    );
}

#[test]
fn loops_and_subroutines_agree_with_the_model() {
    let mut random = Rng::with_seed(2);
    let mut endings = HashSet::new();
    let mut checked = 0;
    while checked < 400 {
        let count = random.usize(3..8);
        let mut line = || {
            (0..random.usize(1..5))
                .map(|_| flow_statement(&mut random, count))
                .collect()
        };
        let lines: Vec<Vec<_>> = (0..count).map(|_| line()).collect();
        // Most tangles meet a stray NEXT at once, and would show little.
        let early = |ending: Ending| ending.is_some_and(|(_, line)| line < line_number(2));
        if Model::default()
            .run(&lines)
            .is_some_and(|ending| !early(ending))
            && let Some(ending) = check(&lines)
        {
            endings.insert(ending.map(|(error, _)| error));
            checked += 1;
        }
    }
    assert!(endings.contains(&None) && endings.contains(&Some("WHAT?")));
}

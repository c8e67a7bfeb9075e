//! A small model of expressions and control flow, written from the manual.

use std::fmt::{self, Display, Formatter};

/// The variables A to E are all that the model has.
pub const VARIABLES: usize = 5;

/// The parts of an expression follow the grammar, so that it prints without added brackets.
pub struct Expression(pub Sum, pub Option<(&'static str, Sum)>);
/// The first term's sign may be empty.
pub struct Sum(pub Vec<(&'static str, Term)>);
/// The first factor's operator is empty.
pub struct Term(pub Vec<(&'static str, Factor)>);
pub enum Factor {
    Number(i32),
    Variable(usize),
    Remainder,
    Bracket(Box<Expression>),
    Abs(Box<Expression>),
}

pub enum Statement {
    Assign(usize, Expression),
    If(Expression),
    For(usize, Expression, Expression, Option<Expression>),
    Next(usize),
    Goto(usize),
    Gosub(usize),
    Return,
}

/// How a run ended: with an error's message and line, or without.
pub type Ending = Option<(&'static str, usize)>;

type Outcome<T> = Result<T, &'static str>;
/// A line and a statement in it.
type Place = (usize, usize);

enum Frame {
    Loop {
        variable: usize,
        limit: i32,
        step: i32,
        body: Place,
    },
    Call(Place),
}

#[derive(Default)]
pub struct Model {
    pub variables: [i32; VARIABLES],
    remainder: i32,
    frames: Vec<Frame>,
}

pub fn line_number(index: usize) -> usize {
    100 * index + 7
}

pub fn letter(variable: usize) -> char {
    char::from(b'A' + variable as u8)
}

fn word(value: i32) -> Outcome<i32> {
    i16::try_from(value).map(i32::from).map_err(|_| "HOW?")
}

impl Model {
    /// Gives nothing for a program that runs too long, or might fill the stack.
    pub fn run(&mut self, lines: &[Vec<Statement>]) -> Option<Ending> {
        let mut place = (0, 0);
        for _ in 0..200 {
            let Some(line) = lines.get(place.0) else {
                return Some(None);
            };
            place = match line
                .get(place.1)
                .map(|statement| self.obey(statement, place))
            {
                None => (place.0 + 1, 0),
                Some(Ok(next)) => next,
                Some(Err(message)) => return Some(Some((message, line_number(place.0)))),
            };
            if self.frames.len() > 11 {
                break;
            }
        }
        None
    }

    fn obey(&mut self, statement: &Statement, (line, index): Place) -> Outcome<Place> {
        let after = (line, index + 1);
        match statement {
            Statement::Assign(variable, value) => self.variables[*variable] = self.value(value)?,
            Statement::If(condition) => {
                if self.value(condition)? == 0 {
                    return Ok((line + 1, 0));
                }
            }
            &Statement::For(variable, ref first, ref limit, ref step) => {
                self.variables[variable] = self.value(first)?;
                let limit = self.value(limit)?;
                let step = step.as_ref().map_or(Ok(1), |step| self.value(step))?;
                if let Some(older) = self.open_loop(variable) {
                    self.frames.remove(older);
                }
                self.frames.push(Frame::Loop {
                    variable,
                    limit,
                    step,
                    body: after,
                });
            }
            &Statement::Next(variable) => {
                self.frames
                    .truncate(self.open_loop(variable).ok_or("WHAT?")? + 1);
                let Some(&Frame::Loop {
                    limit, step, body, ..
                }) = self.frames.last()
                else {
                    unreachable!()
                };
                if let Ok(value) = word(self.variables[variable] + step) {
                    self.variables[variable] = value;
                    if if step < 0 {
                        value >= limit
                    } else {
                        value <= limit
                    } {
                        return Ok(body);
                    }
                }
                self.frames.pop();
            }
            &Statement::Goto(target) => return Ok((target, 0)),
            &Statement::Gosub(target) => {
                self.frames.push(Frame::Call(after));
                return Ok((target, 0));
            }
            Statement::Return => loop {
                if let Frame::Call(place) = self.frames.pop().ok_or("WHAT?")? {
                    return Ok(place);
                }
            },
        }
        Ok(after)
    }

    fn open_loop(&self, wanted: usize) -> Option<usize> {
        let newest_first = self.frames.iter().enumerate().rev();
        newest_first
            .take_while(|(_, frame)| !matches!(frame, Frame::Call(_)))
            .find(|(_, frame)| matches!(frame, Frame::Loop { variable, .. } if *variable == wanted))
            .map(|(index, _)| index)
    }

    fn value(&mut self, Expression(left, comparison): &Expression) -> Outcome<i32> {
        let left = self.sum(left)?;
        let Some((relation, right)) = comparison else {
            return Ok(left);
        };
        let right = self.sum(right)?;
        Ok(i32::from(match *relation {
            "=" => left == right,
            "#" => left != right,
            "<" => left < right,
            ">" => left > right,
            "<=" => left <= right,
            _ => left >= right,
        }))
    }

    fn sum(&mut self, Sum(terms): &Sum) -> Outcome<i32> {
        terms.iter().try_fold(0, |total, (sign, term)| {
            let value = self.term(term)?;
            word(total + if *sign == "-" { word(-value)? } else { value })
        })
    }

    fn term(&mut self, Term(factors): &Term) -> Outcome<i32> {
        factors.iter().try_fold(0_i32, |left, (operator, factor)| {
            let right = self.factor(factor)?;
            if operator.is_empty() {
                return Ok(right);
            }
            let sizes = (word(left.abs())?, word(right.abs())?);
            if *operator == "×" {
                return word(sizes.0 * sizes.1).map(|_| left * right);
            }
            self.remainder = sizes.0.checked_rem(sizes.1).ok_or("HOW?")?;
            Ok(left / right)
        })
    }

    fn factor(&mut self, factor: &Factor) -> Outcome<i32> {
        match factor {
            Factor::Number(number) => word(*number),
            Factor::Variable(variable) => Ok(self.variables[*variable]),
            Factor::Remainder => Ok(self.remainder),
            Factor::Bracket(inside) => self.value(inside),
            Factor::Abs(inside) => word(self.value(inside)?.abs()),
        }
    }
}

impl Display for Expression {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.0)?;
        self.1
            .iter()
            .try_for_each(|(relation, right)| write!(out, "{relation}{right}"))
    }
}

impl Display for Sum {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .try_for_each(|(sign, term)| write!(out, "{sign}{term}"))
    }
}

impl Display for Term {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .try_for_each(|(operator, factor)| match factor {
                Factor::Number(number) => write!(out, "{operator}{number}"),
                Factor::Variable(variable) => write!(out, "{operator}{}", letter(*variable)),
                Factor::Remainder => write!(out, "{operator}RM"),
                Factor::Bracket(inside) => write!(out, "{operator}({inside})"),
                Factor::Abs(inside) => write!(out, "{operator}ABS({inside})"),
            })
    }
}

impl Display for Statement {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Assign(variable, value) => write!(out, "{}={value};", letter(*variable)),
            Self::If(condition) => write!(out, "IF {condition} "),
            Self::For(variable, first, limit, step) => {
                write!(out, "FOR {}={first}TO {limit}", letter(*variable))?;
                step.iter()
                    .try_for_each(|step| write!(out, "STEP {step}"))?;
                write!(out, ";")
            }
            Self::Next(variable) => write!(out, "NEXT {};", letter(*variable)),
            Self::Goto(line) => write!(out, "GOTO {};", line_number(*line)),
            Self::Gosub(line) => write!(out, "GOSUB {};", line_number(*line)),
            Self::Return => write!(out, "RETURN;"),
        }
    }
}

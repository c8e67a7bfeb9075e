//! Sums and conditions, as a user types them.

use astrocade::Console;
use machine::Variable;

use crate::register::Register;
use crate::symbol_file::is_name_character;
use crate::{Error, Symbols, map};

/// The most operators and brackets in one expression, which bounds its depth.
const MOST_PARTS: usize = 100;

type Operator = fn(i64, i64) -> i64;

/// Loosest first, and within a row the longer spelling first.
const OPERATORS: [&[(&str, Operator)]; 6] = [
    &[("||", |a, b| (a != 0 || b != 0).into())],
    &[("&&", |a, b| (a != 0 && b != 0).into())],
    &[
        ("==", |a, b| (a == b).into()),
        ("=", |a, b| (a == b).into()),
        ("!=", |a, b| (a != b).into()),
        ("<=", |a, b| (a <= b).into()),
        (">=", |a, b| (a >= b).into()),
        ("<", |a, b| (a < b).into()),
        (">", |a, b| (a > b).into()),
    ],
    &[("&", |a, b| a & b)],
    &[("+", i64::wrapping_add), ("-", i64::wrapping_sub)],
    &[("*", i64::wrapping_mul)],
];

/// Numbers, symbols, registers and bytes of memory, joined by operators: `(hl) == $20 && b > 3`.
#[derive(Clone, Debug)]
pub struct Expression(Node);

#[derive(Clone, Debug)]
enum Node {
    Number(i64),
    Register(Register),
    Console(fn(&Console) -> i64),
    Basic(Variable),
    /// The byte that set off a watchpoint.
    Value,
    Byte(Box<Self>),
    Word(Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
}

impl Expression {
    /// Reads a whole text.
    pub fn parse(text: &str, symbols: &Symbols) -> Result<Self, Error> {
        let mut parser = Parser {
            rest: text,
            symbols,
            parts: 0,
        };
        let node = parser.binary(0)?;
        match parser.rest.trim() {
            "" => Ok(Self(node)),
            rest => Err(Error::expected("an operator", rest)),
        }
    }

    /// Its value now. A comparison gives 1 or 0.
    pub(crate) fn evaluate(&self, console: &Console) -> i64 {
        self.0.evaluate(console, 0)
    }

    /// Its value, if that does not depend on the console.
    pub fn constant(&self) -> Option<i64> {
        match self.0 {
            Node::Number(number) => Some(number),
            _ => None,
        }
    }

    pub(crate) fn holds(&self, console: &Console, value: u8) -> bool {
        self.0.evaluate(console, value) != 0
    }
}

impl Node {
    fn joining(operator: Operator, left: Self, right: Self) -> Self {
        match (left, right) {
            (Self::Number(left), Self::Number(right)) => Self::Number(operator(left, right)),
            (left, right) => Self::Binary(operator, Box::new([left, right])),
        }
    }

    fn evaluate(&self, console: &Console, value: u8) -> i64 {
        let of = |node: &Self| node.evaluate(console, value);
        match self {
            Self::Number(number) => *number,
            Self::Register(register) => (register.get)(console.cpu()).into(),
            Self::Console(get) => get(console),
            Self::Basic(variable) => variable.value(console).unwrap_or(0).into(),
            Self::Value => value.into(),
            Self::Byte(address) => console.peek(of(address) as u16).into(),
            Self::Word(address) => map::word(|at| console.peek(at), of(address) as u16).into(),
            Self::Binary(operator, sides) => operator(of(&sides[0]), of(&sides[1])),
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
    symbols: &'a Symbols,
    parts: usize,
}

impl Parser<'_> {
    fn skip(&mut self, mark: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(mark);
        let rest = rest.filter(|rest| mark != "&" || !rest.starts_with('&'));
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn binary(&mut self, level: usize) -> Result<Node, Error> {
        let Some(operators) = OPERATORS.get(level) else {
            return self.term();
        };
        let mut left = self.binary(level + 1)?;
        while let Some(&(_, operator)) = operators.iter().find(|(mark, _)| self.skip(mark)) {
            left = Node::joining(operator, left, self.binary(level + 1)?);
        }
        Ok(left)
    }

    fn term(&mut self) -> Result<Node, Error> {
        self.parts += 1;
        if self.parts > MOST_PARTS {
            return Err(Error::expected("a shorter expression", self.rest));
        }
        if self.skip("-") {
            return Ok(Node::joining(
                i64::wrapping_sub,
                Node::Number(0),
                self.term()?,
            ));
        }
        if self.skip("basic(") {
            return self.variable();
        }
        for (open, close) in [("(", ")"), ("[", "]"), ("word(", ")")] {
            if self.skip(open) {
                let address = Box::new(self.binary(0)?);
                if !self.skip(close) {
                    return Err(Error::expected("a closing bracket", self.rest));
                }
                return Ok(if open.len() == 1 {
                    Node::Byte(address)
                } else {
                    Node::Word(address)
                });
            }
        }
        let rest = self.rest.trim_start();
        let end = rest.find(|next| !is_name_character(next) && !"$%'".contains(next));
        let word;
        (word, self.rest) = rest.split_at(end.unwrap_or(rest.len()));
        if word.is_empty() {
            return Err(Error::expected("a number, a register or a symbol", rest));
        }
        self.meaning(word)
            .ok_or_else(|| Error::UnknownName(word.chars().take(40).collect()))
    }

    /// What follows `basic(`.
    fn variable(&mut self) -> Result<Node, Error> {
        let mut ends = self.rest.match_indices(')').take(2);
        let found = ends.find_map(|(end, _)| Some((self.rest[..end].trim().parse().ok()?, end)));
        let (variable, end) =
            found.ok_or_else(|| Error::expected("a variable of BASIC's", self.rest))?;
        self.rest = &self.rest[end + 1..];
        Ok(Node::Basic(variable))
    }

    fn meaning(&self, word: &str) -> Option<Node> {
        if let Some(register) = Register::named(word) {
            return Some(Node::Register(register));
        }
        let symbol = || self.symbols.value(word).map(i64::from);
        Some(match (number(word).or_else(symbol), word) {
            (Some(number), _) => Node::Number(number),
            (_, "value") => Node::Value,
            (_, "line") => Node::Console(|console| console.beam().0.into()),
            (_, "frame") => Node::Console(|console| console.frames() as i64),
            _ => return None,
        })
    }
}

/// `31`, `$1F`, `0x1F`, `1Fh` or `%11111`.
fn number(word: &str) -> Option<i64> {
    let word = word.to_ascii_lowercase();
    let with_suffix = || {
        word.strip_suffix('h')
            .filter(|_| word.starts_with(|first: char| first.is_ascii_digit()))
    };
    let hexadecimal = word
        .strip_prefix('$')
        .or(word.strip_prefix("0x"))
        .or_else(with_suffix);
    match (hexadecimal, word.strip_prefix('%')) {
        (Some(digits), _) => i64::from_str_radix(digits, 16).ok(),
        (_, Some(digits)) => i64::from_str_radix(digits, 2).ok(),
        _ => word.parse().ok(),
    }
}

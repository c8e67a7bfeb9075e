//! The grammar of a line: how our BASIC reads it, with what is known of Bally's.
//!
//! Parsing gives [`Fact`]s. `lint` words them for a person, and the decoder asks only for the
//! [`first_fault`], to tell a misheard line from a sound one.

mod cursor;
mod expression;
mod fact;
mod statement;

use crate::codes::ERASE;
use crate::program::split_number;
use cursor::Cursor;
pub(crate) use fact::{Fact, Kind, Oddity};

/// A line of this many codes is longer than the line buffer holds, even with a padded number.
pub const OVERLONG_LINE: usize = 111;

/// The offset at which a line, without its end, stops looking like a line of a real program.
/// Where the grammar of Bally's BASIC is a guess, it is lenient.
pub fn first_fault(line: &[u8]) -> Option<usize> {
    if line.len() >= OVERLONG_LINE {
        return Some(OVERLONG_LINE - 1);
    } else if line.contains(&ERASE) {
        return None;
    }
    let facts = parse(line);
    let last_read = facts.iter().position(|fact| fact.kind == Kind::Goto);
    let read = &facts[..last_read.unwrap_or(facts.len())];
    read.iter().find_map(|fact| match fact.kind {
        Kind::Oddity(Oddity::TooLarge) => Some(fact.codes.end),
        Kind::Fault(_) | Kind::Oddity(_) => Some(fact.codes.start),
        _ => None,
    })
}

/// The facts of a line that fits the line buffer, in order. After a fault it goes on at the next
/// semicolon.
pub(crate) fn parse(line: &[u8]) -> Vec<Fact> {
    let mut cursor = Cursor::new(line, line.len() - split_number(line).1.len());
    cursor.statements();
    cursor.facts
}

#[cfg(test)]
mod tests {
    use super::first_fault;

    fn fault_in(line: &str) -> Option<usize> {
        let bytes = crate::read_listing(line.as_bytes()).unwrap();
        first_fault(&bytes[..bytes.len() - 1])
    }

    #[test]
    fn every_kind_of_statement_passes() {
        for line in [
            "  10 A=1,B=-2;@(A+1)=(A>=B)mul 3div C;&(22)=%(-24576)",
            "20 if A=2B=3;if Aprint \"X\",#3,A,'Y',;goto 10+Amul 2 ANYTHING",
            "30 for I=1to ABS(N)step -1;next I;gosub 5;return ",
            "40 box 0,0,rnd (9),JX(1),PX(1,2);line 1,2,3;clear ;STOP",
            "50 input \"HOW MANY?\"N,M;TV=\"A\";print ;print \"OPEN",
            "60 .ANY (TEXT",
            "70 $+@(0),@(18),@(36);CALL20078;list 10,2",
            ">:return ;run ",
            "80",
        ] {
            assert_eq!(fault_in(line), None, "{line}");
        }
    }

    #[test]
    fn what_bally_basic_may_allow_passes() {
        for line in [
            "10 A=Bmul -1;A=1<2<3;@I=rnd 5",
            "20 if AB=\"XY\";print ,\"A\"+1,'B'C",
            "30 :input 5;:box ",
        ] {
            assert_eq!(fault_in(line), None, "{line}");
        }
    }

    #[test]
    fn a_fault_is_found_where_it_is() {
        for (line, offset) in [
            ("10 A=(1+2", 9),
            ("10 A=1B=2", 6),
            ("10 box 1,2,3;A=1", 9),
            ("10 for I=1;next I", 7),
            ("10 A=99999;B=1", 10),
            ("10 if A=1", 7),
            ("=3;A=1", 0),
        ] {
            assert_eq!(fault_in(line), Some(offset), "{line}");
        }
    }
}

//! The BASIC program beside the console.

use std::rc::Rc;

use basic::Ink;
use serde::Serialize;

/// What can be seen of BASIC at one moment. The page's editor is given it as JSON.
#[derive(Clone, Default, PartialEq, Serialize)]
pub struct BasicSight {
    /// The program in memory.
    #[serde(skip)]
    pub lines: Rc<[ListedLine]>,
    /// The number of the line that is running.
    pub running: Option<u16>,
    /// That of the line at which the program stopped.
    pub stopped: Option<u16>,
    /// Those in words, with the bytes free.
    pub status: String,
    /// The variables that are in use.
    pub variables: Vec<(String, i16)>,
    /// The array, up to its last element that is not 0.
    pub array: Vec<i16>,
}

/// A row of the workbench's list, which is wrapped where it must be.
#[derive(Clone, PartialEq)]
pub struct ListedLine {
    /// Its number in BASIC, if it is a line of the program.
    pub number: Option<u16>,
    pub label: String,
    pub text: Vec<(char, Ink)>,
}

#[derive(Clone, PartialEq)]
pub struct WorkbenchPanel {
    pub sight: Rc<BasicSight>,
    /// The program, or all the values in its place.
    pub list: Rc<[ListedLine]>,
    pub shows_values: bool,
    /// The line that the list starts with, unless that would leave room at its end.
    pub first: usize,
}

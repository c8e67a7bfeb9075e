//! The calls' numbers, inline arguments and stack budgets.

/// Each call in numerical order, with the registers of its inline bytes (`xX` is IX).
const CALLS: [(&str, &str); 64] = [
    ("INTPC", ""),
    ("XINTC", ""),
    ("RCALL", "LH"),
    ("MCALL", "LH"),
    ("MRET", ""),
    ("MJUMP", "LH"),
    ("SUCK", "B"),
    ("ACTINT", ""),
    ("DECCTS", "C"),
    ("BMUSIC", "xXALH"),
    ("EMUSIC", ""),
    ("SETOUT", "DBA"),
    ("COLSET", "LH"),
    ("FILL", "EDCBA"),
    ("RECTAN", "EDCBA"),
    ("VWRITR", "xXLH"),
    ("WRITR", "EDALH"),
    ("WRITP", "EDALH"),
    ("WRIT", "EDCBALH"),
    ("WRITA", "EDCBALH"),
    ("VBLANK", "xXED"),
    ("BLANK", "EDBLH"),
    ("SAVE", "EDCBLH"),
    ("RESTOR", "EDLH"),
    ("SCROLL", "EDCBLH"),
    ("CHRDIS", "EDCA"),
    ("STRDIS", "EDCLH"),
    ("DISNUM", "EDCBLH"),
    ("RELABS", "A"),
    ("RELAB1", "A"),
    ("VECTC", "xXCLH"),
    ("VECT", "xXLH"),
    ("KCTASC", ""),
    ("SENTRY", "ED"),
    ("DOIT", "LH"),
    ("DOITB", "LH"),
    ("PIZBRK", ""),
    ("MENU", "EDLH"),
    ("GETPAR", "CBALH"),
    ("GETNUM", "EDCBLH"),
    ("PAWS", "B"),
    ("DISTIM", "EDC"),
    ("INCSCR", "LH"),
    ("INDEXN", "LH"),
    ("STOREN", "LH"),
    ("INDEXW", "LH"),
    ("INDEXB", "LH"),
    ("MOVE", "EDCBLH"),
    ("SHIFTU", "BLH"),
    ("BCDADD", "EDBLH"),
    ("BCDSUB", "EDBLH"),
    ("BCDMUL", "EDBLH"),
    ("BCDDIV", "EDBLH"),
    ("BCDCHS", "BLH"),
    ("BCDNEG", "EDB"),
    ("DADD", "EDBLH"),
    ("DSMG", "EDB"),
    ("DABS", "EDB"),
    ("NEGT", "BLH"),
    ("RANGED", "A"),
    ("QUIT", ""),
    ("SETB", "ALH"),
    ("SETW", "EDLH"),
    ("MSKTD", "EDCLH"),
];

/// The register of each inline byte, in order, with its bit in an argument mask.
const ARGUMENTS: [(char, u8); 9] = [
    ('x', 4),
    ('X', 4),
    ('E', 0),
    ('D', 1),
    ('C', 2),
    ('B', 3),
    ('A', 5),
    ('L', 6),
    ('H', 7),
];

/// The call byte without inline arguments.
pub fn number(call: &str) -> u8 {
    let index = CALLS.iter().position(|(name, _)| *name == call);
    2 * index.expect("a call's name") as u8
}

pub fn inline_registers(call: &str) -> &'static str {
    CALLS[usize::from(number(call) / 2)].1
}

pub fn registers_of_mask(mask: u8) -> String {
    ARGUMENTS
        .iter()
        .filter(|(_, bit)| mask >> bit & 1 == 1)
        .map(|(register, _)| register)
        .collect()
}

/// The bytes of stack that Bally's ROM takes for a call, the `RST` included.
pub fn stack_budget(call: &str) -> u16 {
    match call {
        "RECTAN" | "SCROLL" | "RELAB1" | "SENTRY" | "INDEXN" => 22,
        "RELABS" => 24,
        "VWRITR" | "WRITR" | "WRITP" | "WRIT" => 26,
        "ACTINT" => 32,
        "BCDADD" | "BCDSUB" => 36,
        "CHRDIS" | "STRDIS" | "DISNUM" | "DISTIM" => 44,
        "BCDMUL" | "BCDDIV" => 60,
        _ => 20,
    }
}

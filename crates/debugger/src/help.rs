//! What `help` says.

pub(crate) const HELP: &str = "\
break ADDRESS [if CONDITION]   stop before the instruction there; `break` alone lists them
break line N [if CONDITION]    stop when the beam comes to a scan line
break if CONDITION             stop wherever it holds
watch [read|write|access] ADDRESS[..LAST] [if CONDITION]
                               stop after a write, magic ones too, or a read
watch port|in|out PORT[..LAST] [if CONDITION]
delete [N]                     one breakpoint or watchpoint, or all
continue                       run to a breakpoint, a crash or Ctrl-C
step [N]                       an instruction; a system call counts as one
next [N]                       the same, but over calls and interrupts
finish                         run until this call returns
back [N]                       undo a step
back write ADDRESS             go back to the instruction that last wrote there
back to ADDRESS                go back to when the instruction there was last reached
registers                      with the stack, the beam and the time
memory ADDRESS [COUNT]
disassemble [ADDRESS [COUNT]]
set REGISTER VALUE
set ADDRESS BYTE...
history [COUNT]                the last jumps, calls and returns, and the calls under way
help, quit

break basic N [if CONDITION]   stop before line N of a BASIC program
watch basic VARIABLE           stop after it is set
step basic [N], back basic [N] go to the beginning of the next line that runs, or of the last
back to basic N                go back to when line N last began
variables [NAME...]            BASIC's, such as A or @(3); alone, all that are not 0
profile [COUNT]                the lines that have taken the most time

Short forms: b c s n r m d v q. Every step of a script is a command too, such as
wait 60, key 1, joy 1 up 10, wait-text \"DONE\", run-to LABEL, screenshot FILE and reset.

Addresses, values and conditions are made of numbers (31, $1F, 0x1F, 1Fh, %11111), symbols,
registers, (ADDRESS) for a byte, word(ADDRESS), basic(VARIABLE), line, frame, a watchpoint's
value, and * + - & == != < <= > >= && ||. Only a condition may have spaces in it.
";

//! The seam between the CPU and a machine.

/// The machine cycles of a Z80. Each call is one whole cycle, and they come in the order that the
/// chip makes them, so a bus that adds up their lengths knows the T-state of every access. To hold
/// WAIT, it counts a cycle as longer than the length given here.
pub trait Bus {
    /// An opcode fetch (M1), 4 T. `refresh` is on the address lines for the last two.
    fn fetch(&mut self, address: u16, refresh: u16) -> u8;

    /// A memory read, 3 T.
    fn read(&mut self, address: u16) -> u8;

    /// A memory read of a byte that follows an opcode. A bus may know a quicker way to those.
    #[inline(always)]
    fn read_operand(&mut self, address: u16) -> u8 {
        self.read(address)
    }

    /// A memory write, 3 T.
    fn write(&mut self, address: u16, value: u8);

    /// A port read, 4 T with its automatic wait.
    fn input(&mut self, port: u16) -> u8;

    /// A port write, 4 T with its automatic wait.
    fn output(&mut self, port: u16, value: u8);

    /// An interrupt acknowledge, 6 T with its two automatic waits. Returns the device's byte.
    fn acknowledge(&mut self) -> u8;

    /// Time spent inside the CPU. The address lines keep their last value, and WAIT is ignored.
    fn idle(&mut self, t_states: u8);

    /// No cycle, but a hint: `DJNZ`, `JR NZ` or `JP NZ` has just gone back to this address. A
    /// machine may know the loop, and be able to skip it.
    #[inline(always)]
    fn looped(&mut self, _address: u16) {}
}

//! Reads ahead of a stopped call, as far as its registers already decide all that can be observed.
//!
//! A stretch is one instruction, or several with no branch or division among them in which no address or mask comes
//! from a register that the stretch itself has written. Its digest therefore holds just what stopping at each of its
//! instructions would have seen.

use std::slice;

use iced_x86::{
    Decoder, DecoderOptions, EncodingKind, FlowControl, Instruction, InstructionInfoFactory, Mnemonic, OpAccess,
    Register, UsedMemory,
};
use libc::mcontext_t;

use super::avx512::is_avx512;
use super::registers::general_register;

const LONGEST_INSTRUCTION: u64 = 15;
const MOST_INSTRUCTIONS: u16 = 4000;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Stretch {
    /// Of each address, each mask on a memory access, and the operands of a division.
    digest: u64,
    pub instructions: u16,
    pub bytes: u16,
    /// It has a gather, a scatter or a move under a vector mask, which the digest does not cover.
    pub hides_addresses: bool,
    /// It is the `popfq` that clears the trap flag.
    pub ends_tracing: bool,
    /// A bit for each vector whose upper 256 bits an instruction of AVX clears.
    pub cleared_upper_halves: u16,
}

impl Stretch {
    fn observe(&mut self, value: u64) {
        self.digest = (self.digest.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
}

pub struct Reader {
    factory: InstructionInfoFactory,
    /// Whether each instruction of AVX-512 is a stretch by itself, for the emulator.
    sets_avx512_apart: bool,
    /// The first instruction of the last stretch.
    pub first: Instruction,
}

impl Reader {
    pub fn new(sets_avx512_apart: bool) -> Self {
        // The decoder allocates its tables on first use, which must not happen in a signal handler.
        let first = Decoder::new(64, &[0x90], DecoderOptions::NONE).decode();
        Self { factory: InstructionInfoFactory::new(), sets_avx512_apart, first }
    }

    /// The stretch that `cpu` is about to run. Past its first instruction, it stays well short of `limit`.
    ///
    /// # Safety
    /// The code from the instruction pointer of `cpu` to `limit` is readable.
    pub unsafe fn read(&mut self, cpu: &mcontext_t, masks: &[u64; 8], limit: u64) -> Stretch {
        let start = cpu.gregs[libc::REG_RIP as usize] as u64;
        let len = (limit - start).max(LONGEST_INSTRUCTION) as usize;
        // SAFETY: the caller's promise. The decoder reads no further than the end of each instruction.
        let code = unsafe { slice::from_raw_parts(start as *const u8, len) };
        let mut decoder = Decoder::with_ip(64, code, start, DecoderOptions::NONE);
        let (mut stretch, mut written) = (Stretch::default(), 0);
        loop {
            let instruction = decoder.decode();
            let info = self.factory.info(&instruction);
            let mask = instruction.op_mask();
            let is_stale = |access: &UsedMemory| (bit(access.base()) | bit(access.index()) | bit(mask)) & written != 0;
            let alone = runs_alone(&instruction)
                || self.sets_avx512_apart && is_avx512(&instruction)
                || instruction.next_ip() + LONGEST_INSTRUCTION > limit;
            if stretch.instructions > 0 && (alone || info.used_memory().iter().any(is_stale)) {
                return stretch;
            }
            if stretch.instructions == 0 {
                self.first = instruction;
            }
            stretch.instructions += 1;
            stretch.cleared_upper_halves |= cleared_upper_halves(&instruction, info.op0_access());
            stretch.bytes += instruction.len() as u16;
            stretch.hides_addresses |= hides_addresses(&instruction);
            stretch.ends_tracing = instruction.mnemonic() == Mnemonic::Popfq;

            let value = |register, _, _| Some(general_register(cpu, register));
            for access in info.used_memory() {
                stretch.observe(access.virtual_address(0, value).unwrap_or(0));
                // The compiler may leave stale bits in a mask above the most lanes that a vector has. No instruction reads those.
                let lanes = 64 >> access.memory_size().element_size().clamp(1, 8).ilog2();
                stretch.observe(if mask == Register::None { 0 } else { masks[mask.number()] << (64 - lanes) });
            }
            if is_prefetch(&instruction) {
                stretch.observe(instruction.virtual_address(0, 0, value).unwrap_or(0));
            }
            if matches!(instruction.mnemonic(), Mnemonic::Div | Mnemonic::Idiv) {
                for operand in [Register::RAX, Register::RDX, instruction.op0_register()] {
                    stretch.observe(general_register(cpu, operand));
                }
            }
            if alone || stretch.instructions == MOST_INSTRUCTIONS {
                return stretch;
            }
            for used in info.used_registers() {
                if !matches!(used.access(), OpAccess::Read | OpAccess::CondRead) {
                    written |= bit(used.register());
                }
            }
        }
    }
}

fn runs_alone(instruction: &Instruction) -> bool {
    instruction.flow_control() != FlowControl::Next
        || instruction.is_string_instruction()
        || is_prefetch(instruction)
        || matches!(instruction.mnemonic(), Mnemonic::Div | Mnemonic::Idiv | Mnemonic::Pushfq | Mnemonic::Popfq)
}

fn cleared_upper_halves(instruction: &Instruction, first_operand: OpAccess) -> u16 {
    let register = instruction.op0_register();
    match instruction.mnemonic() {
        Mnemonic::Vzeroupper | Mnemonic::Vzeroall => u16::MAX,
        _ if instruction.encoding() != EncodingKind::VEX || first_operand == OpAccess::Read => 0,
        _ if register.is_vector_register() => 1 << register.number(),
        _ => 0,
    }
}

/// These touch the cache, though the decoder counts them as using no memory.
fn is_prefetch(instruction: &Instruction) -> bool {
    use Mnemonic::{Prefetchnta, Prefetcht0, Prefetcht1, Prefetcht2, Prefetchw};
    matches!(instruction.mnemonic(), Prefetchnta | Prefetcht0 | Prefetcht1 | Prefetcht2 | Prefetchw)
}

fn hides_addresses(instruction: &Instruction) -> bool {
    use Mnemonic::{Maskmovdqu, Vmaskmovdqu, Vmaskmovpd, Vmaskmovps, Vpmaskmovd, Vpmaskmovq};
    instruction.is_vsib()
        || matches!(
            instruction.mnemonic(),
            Maskmovdqu | Vmaskmovdqu | Vmaskmovpd | Vmaskmovps | Vpmaskmovd | Vpmaskmovq
        )
}

/// A bit of its own for each register that can decide what memory is touched.
fn bit(register: Register) -> u32 {
    if register.is_gpr() {
        1 << register.full_register().number()
    } else if register.is_k() {
        1 << (16 + register.number())
    } else {
        0
    }
}

//! Reads ahead of a stopped call, as far as its registers already decide all that can be observed.
//!
//! A stretch is one instruction, or several with no branch or division among them in which no address or mask comes
//! from a register that the stretch itself has written. Its digest therefore holds just what stopping at each of its
//! instructions would have seen.

use std::arch::x86_64::__cpuid_count;
use std::slice;

use iced_x86::{
    Decoder, DecoderOptions, FlowControl, Instruction, InstructionInfoFactory, Mnemonic, OpAccess, Register, UsedMemory,
};
use libc::mcontext_t;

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
}

impl Stretch {
    fn observe(&mut self, value: u64) {
        self.digest = (self.digest.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
}

pub struct Reader {
    factory: InstructionInfoFactory,
    /// Where a signal frame keeps the AVX-512 mask registers.
    masks_offset: usize,
}

impl Reader {
    pub fn new() -> Self {
        // The decoder allocates its tables on first use, which must not happen in a signal handler.
        let _ = Decoder::new(64, &[0x90], DecoderOptions::NONE).decode();
        Self { factory: InstructionInfoFactory::new(), masks_offset: __cpuid_count(0xd, 5).ebx as usize }
    }

    /// The stretch that `cpu` is about to run. Past its first instruction, it stays well short of `limit`.
    ///
    /// # Safety
    /// `cpu` is the context of a signal, and the code from its instruction pointer to `limit` is readable.
    pub unsafe fn read(&mut self, cpu: &mcontext_t, limit: u64) -> Stretch {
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
            let alone = runs_alone(&instruction) || instruction.next_ip() + LONGEST_INSTRUCTION > limit;
            if stretch.instructions > 0 && (alone || info.used_memory().iter().any(is_stale)) {
                return stretch;
            }
            stretch.instructions += 1;
            stretch.bytes += instruction.len() as u16;
            stretch.hides_addresses |= hides_addresses(&instruction);
            stretch.ends_tracing = instruction.mnemonic() == Mnemonic::Popfq;

            let value = |register, _, _| Some(general_register(cpu, register));
            for access in info.used_memory() {
                stretch.observe(access.virtual_address(0, value).unwrap_or(0));
                // SAFETY: the caller's promise.
                stretch.observe(unsafe { mask_register(cpu, self.masks_offset, mask) });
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

/// Zero for any other register: the bases of segments do not change.
fn general_register(cpu: &mcontext_t, register: Register) -> u64 {
    use libc::{REG_R8, REG_RAX, REG_RBP, REG_RBX, REG_RCX, REG_RDI, REG_RDX, REG_RSI, REG_RSP};
    if !register.is_gpr() {
        return 0;
    }
    let slot = match register.full_register().number() {
        number @ ..8 => [REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI][number] as usize,
        number => REG_R8 as usize + number - 8,
    };
    let is_high_byte = matches!(register, Register::AH | Register::BH | Register::CH | Register::DH);
    (cpu.gregs[slot] as u64 >> if is_high_byte { 8 } else { 0 }) & (u64::MAX >> (64 - 8 * register.size()))
}

/// # Safety
/// `cpu` is the context of a signal, and `register` is `None` or a mask of an instruction that this processor runs.
unsafe fn mask_register(cpu: &mcontext_t, masks_offset: usize, register: Register) -> u64 {
    const SAVED_COMPONENTS: usize = 512;
    const MASKS: u64 = 1 << 5;
    // SAFETY: the processor has AVX-512, so the frame is an XSAVE area, with a header and room for the masks.
    let word = |offset| unsafe { cpu.fpregs.byte_add(offset).cast::<u64>().read_unaligned() };
    // Masks that are all zero need not be saved.
    if register == Register::None || word(SAVED_COMPONENTS) & MASKS == 0 {
        return 0;
    }
    word(masks_offset + 8 * register.number())
}

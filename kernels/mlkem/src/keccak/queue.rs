//! Which streams share each permutation.

use arith::cpu::Cpu;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use arith::cpu::x86::Avx2;

use super::State;
use super::permutation::{Seats, free_lanes, most_lanes, permute};
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use super::sliced::{self, Slicer};

/// What is done with a sponge between its permutations.
pub trait Stream {
    /// Whether its state awaits a permutation. That is public.
    fn is_waiting(&self) -> bool;
    /// Takes the state, just permuted.
    fn advance(&mut self, cpu: Cpu, state: &mut State);
}

/// Streams that take turns. So those of one length end together, and leave no lanes idle before.
pub struct Queue<'a, S> {
    states: &'a mut [State],
    streams: &'a mut [S],
    /// The stream whose turn is next.
    next: usize,
    waiting: usize,
}

impl<'a, S: Stream> Queue<'a, S> {
    /// Each stream has the state in its own place.
    #[inline]
    pub fn new(states: &'a mut [State], streams: &'a mut [S]) -> Self {
        let waiting = streams.iter().filter(|stream| stream.is_waiting()).count();
        Self { states, streams, next: 0, waiting }
    }

    /// Runs every stream to its end.
    pub fn finish(self, cpu: Cpu) {
        self.finish_beside(cpu, &mut Self::new(&mut [], &mut []));
    }

    /// The same, and gives the lanes that this leaves to the streams of `others`.
    #[inline(never)]
    pub fn finish_beside<T: Stream>(mut self, cpu: Cpu, others: &mut Queue<T>) {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if let Some(avx2) = cpu.avx2().filter(|_| cpu.avx512().is_none() && self.sliced_shares(others).is_some()) {
            self.run_sliced(cpu, avx2, others);
        }
        while self.waiting > 0 {
            let lanes = if self.waiting < free_lanes(cpu) { free_lanes(cpu) } else { most_lanes(cpu) };
            // A lone stream that is left behind would later have its permutations to itself.
            let reserved = usize::from(others.waiting == 1 && lanes > 1);
            let ours = self.waiting.min(lanes - reserved);
            let theirs = others.waiting.min(lanes - ours);
            self.take_turn(cpu, others, (ours, theirs), |seats: &mut Seats| permute(cpu, seats, ours + theirs));
        }
    }

    /// How many of our streams and of theirs fill a sliced permutation, if any do.
    ///
    /// The states in half a vector are added to one another as their bits change places, so each half serves just one queue. That keeps
    /// secret streams apart from the matrix's, on whose output the sampler branches.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    #[inline(always)]
    fn sliced_shares<T>(&self, others: &Queue<T>) -> Option<(usize, usize)> {
        const HALF: usize = sliced::STATES / 2;
        match (self.waiting / HALF, others.waiting / HALF) {
            (2.., _) => Some((2 * HALF, 0)),
            (1, 1..) => Some((HALF, HALF)),
            _ => None,
        }
    }

    /// Only this frame has room for the slices.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    #[inline(never)]
    fn run_sliced<T: Stream>(&mut self, cpu: Cpu, avx2: Avx2, others: &mut Queue<T>) {
        let slicer = &mut Slicer::new(avx2);
        while let Some(shares) = self.sliced_shares(others) {
            self.take_turn(cpu, others, shares, |seats| {
                slicer.permute(&mut seats.each_mut().map(|seat| seat.take().expect("every seat is taken")));
            });
        }
    }

    /// Gives one permutation to so many of our streams and of theirs, seated in that order.
    #[inline(always)]
    fn take_turn<T: Stream, const SEATS: usize>(
        &mut self,
        cpu: Cpu,
        others: &mut Queue<T>,
        (ours, theirs): (usize, usize),
        permute: impl FnOnce(&mut [Option<&mut State>; SEATS]),
    ) {
        let mut seats = [const { None }; SEATS];
        self.seat(&mut seats[..ours]);
        others.seat(&mut seats[ours..ours + theirs]);
        permute(&mut seats);
        self.advance(cpu, ours);
        others.advance(cpu, theirs);
    }

    /// Lends the states of the next waiting streams, of which there are enough.
    #[inline(always)]
    fn seat<'b>(&'b mut self, seats: &mut [Option<&'b mut State>]) {
        let (earlier_states, later_states) = self.states.split_at_mut(self.next);
        let (earlier_streams, later_streams) = self.streams.split_at(self.next);
        let in_turn = later_states.iter_mut().zip(later_streams).chain(earlier_states.iter_mut().zip(earlier_streams));
        let waiting = in_turn.filter(|(_, stream)| stream.is_waiting());
        seats.iter_mut().zip(waiting).for_each(|(seat, (state, _))| *seat = Some(state));
    }

    /// Moves on the streams whose states were lent.
    #[inline(always)]
    fn advance(&mut self, cpu: Cpu, mut count: usize) {
        while count > 0 {
            let stream = &mut self.streams[self.next];
            if stream.is_waiting() {
                stream.advance(cpu, &mut self.states[self.next]);
                self.waiting -= usize::from(!stream.is_waiting());
                count -= 1;
            }
            self.next = if self.next + 1 < self.streams.len() { self.next + 1 } else { 0 };
        }
    }
}

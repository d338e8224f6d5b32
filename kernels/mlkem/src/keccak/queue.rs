//! Which streams share each permutation.

use arith::cpu::{Cpu, MAX_LANES};

use super::State;
use super::permutation::{Seats, free_lanes, most_lanes, permute};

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
        while self.waiting > 0 {
            let lanes = if self.waiting < free_lanes(cpu) { free_lanes(cpu) } else { most_lanes(cpu) };
            // A lone stream that is left behind would later have its permutations to itself.
            let reserved = usize::from(others.waiting == 1 && lanes > 1);
            let ours = self.waiting.min(lanes - reserved);
            let theirs = others.waiting.min(lanes - ours);

            let mut seats: Seats = [const { None }; MAX_LANES];
            self.seat(&mut seats[..ours]);
            others.seat(&mut seats[ours..ours + theirs]);
            permute(cpu, &mut seats, ours + theirs);
            self.advance(cpu, ours);
            others.advance(cpu, theirs);
        }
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

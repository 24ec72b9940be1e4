//! Sums of weighted points in rectangles, offline: give all the points and questions, in their order,
//! and then take the answers.
//!
//! ```
//! use helpers::rectangle_sums::RectangleSums;
//!
//! let mut plane = RectangleSums::new();
//! plane.add(0, 0, 1);
//! plane.add(5, -2, 10);
//! plane.ask(0..6, -9..9);
//! plane.add(1, 1, 100);
//! plane.ask(0..5, -9..9);
//! assert_eq!(plane.answers(), [11, 101]);
//! ```

use crate::compression::Compression;
use crate::wide_fenwick::WideFenwick;
use std::ops::{Add, Range, Sub};

/// A point, or the left or right side of a rectangle, which sums the earlier points to its left.
#[derive(Clone, Copy, Debug)]
struct Event<T> {
    x: i64,
    /// A side covers `low..high`. A point is at `low`.
    low: i64,
    high: i64,
    /// Its place in the order in which the events were given.
    time: u32,
    is_point: bool,
    /// A point's weight, or a side's sum so far.
    value: T,
}

#[derive(Clone, Debug, Default)]
pub struct RectangleSums<T> {
    events: Vec<Event<T>>,
}

impl<T: Copy + Default + Add<Output = T> + Sub<Output = T>> RectangleSums<T> {
    /// Weights are integers or modints, and their type holds the sum of any of them. O(1).
    pub fn new() -> Self {
        Self { events: Vec::new() }
    }

    /// Adds a point, for the questions that come after it. Amortised O(1).
    pub fn add(&mut self, x: i64, y: i64, weight: T) {
        let time = self.events.len() as u32;
        self.events.push(Event { x, low: y, high: y, time, is_point: true, value: weight });
    }

    /// Asks for the weight in a rectangle. Panics if a range is backwards. Amortised O(1).
    pub fn ask(&mut self, xs: Range<i64>, ys: Range<i64>) {
        assert!(xs.start <= xs.end && ys.start <= ys.end, "a range is backwards");
        for x in [xs.start, xs.end] {
            let (time, value) = (self.events.len() as u32, T::default());
            self.events.push(Event {
                x,
                low: ys.start,
                high: ys.end,
                time,
                is_point: false,
                value,
            });
        }
    }

    /// The answer to each question. O(n log^2 n) for n points and questions, and O(n log n) if all
    /// points came first.
    pub fn answers(self) -> Vec<T> {
        let mut events = self.events;
        let ys = Compression::new(events.iter().filter(|e| e.is_point).map(|point| point.low));
        for event in &mut events {
            event.low = ys.count_below(&event.low) as i64;
            event.high = if event.is_point { 0 } else { ys.count_below(&event.high) as i64 };
        }
        events.sort_unstable_by_key(|event| (event.x, event.is_point));
        settle(&mut events, 0, &mut WideFenwick::new(ys.values().len()), &mut Vec::new());
        events.retain(|event| !event.is_point);
        events.sort_unstable_by_key(|side| side.time);
        events.chunks(2).map(|sides| sides[1].value - sides[0].value).collect()
    }
}

/// Gives each side the points among these events that count for it. The events are sorted by x, and
/// have the times from `first_time` on. `weights` is all zeros and `later` is empty, before and after.
fn settle<T>(
    events: &mut [Event<T>],
    first_time: u32,
    weights: &mut WideFenwick<T>,
    later: &mut Vec<Event<T>>,
) where
    T: Copy + Default + Add<Output = T> + Sub<Output = T>,
{
    let first_point = events.iter().map(|e| if e.is_point { e.time } else { u32::MAX }).min();
    let last_side = events.iter().map(|e| if e.is_point { 0 } else { e.time }).max();
    if first_point >= last_side {
        return;
    }
    // Sweep the points of the earlier half across the sides of the later half, and part the halves.
    let middle = first_time + events.len() as u32 / 2;
    let mut earlier = 0;
    for i in 0..events.len() {
        let mut event = events[i];
        if event.time < middle {
            if event.is_point {
                weights.add(event.low as usize, event.value);
            }
            events[earlier] = event;
            earlier += 1;
        } else {
            if !event.is_point {
                event.value = event.value + weights.sum(event.low as usize..event.high as usize);
            }
            later.push(event);
        }
    }
    let (first_half, second_half) = events.split_at_mut(earlier);
    second_half.copy_from_slice(later);
    later.clear();
    first_half.iter().filter(|e| e.is_point).for_each(|point| weights.wipe(point.low as usize));
    settle(first_half, first_time, weights, later);
    settle(second_half, middle, weights, later);
}

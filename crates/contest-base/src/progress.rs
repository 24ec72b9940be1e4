//! What the tool is busy with. Any module may say so here, and the command line shows it.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

#[derive(Clone, PartialEq, Eq)]
pub struct Activity {
    /// Such as "building proconio".
    pub words: String,
    pub since: Instant,
}

/// In the order in which they began.
static ACTIVITIES: Mutex<Vec<Activity>> = Mutex::new(Vec::new());

fn activities() -> MutexGuard<'static, Vec<Activity>> {
    ACTIVITIES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends its activity when it is dropped.
#[must_use]
pub struct Guard(Activity);

pub fn begin(words: impl Into<String>) -> Guard {
    let activity = Activity { words: words.into(), since: Instant::now() };
    activities().push(activity.clone());
    Guard(activity)
}

/// The words of the latest activity, with the time at which the earliest one began.
pub fn current() -> Option<Activity> {
    let activities = activities();
    Some(Activity { words: activities.last()?.words.clone(), since: activities.first()?.since })
}

impl Guard {
    /// The activity goes on under other words, and keeps its starting time.
    pub fn reword(&mut self, words: String) {
        if let Some(listed) = activities().iter_mut().find(|activity| **activity == self.0) {
            listed.words = words.clone();
        }
        self.0.words = words;
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        activities().retain(|activity| *activity != self.0);
    }
}

use std::cell::UnsafeCell;
use std::sync::Once;

pub struct OnceLock<T>(Once, UnsafeCell<Option<T>>);

// SAFETY: the cell is written only inside `Once`, and read only after it.
unsafe impl<T: Send + Sync> Sync for OnceLock<T> {}

impl<T> OnceLock<T> {
    pub const fn new() -> Self {
        Self(Once::new(), UnsafeCell::new(None))
    }

    pub fn get(&self) -> Option<&T> {
        if self.0.is_completed() { unsafe { (*self.1.get()).as_ref() } } else { None }
    }

    pub fn get_or_init(&self, make: impl FnOnce() -> T) -> &T {
        self.0.call_once(|| unsafe { *self.1.get() = Some(make()) });
        self.get().unwrap()
    }

    pub fn set(&self, value: T) -> Result<(), T> {
        let mut value = Some(value);
        self.get_or_init(|| value.take().unwrap());
        value.map_or(Ok(()), Err)
    }
}

pub struct LazyLock<T>(OnceLock<T>, fn() -> T);

impl<T> LazyLock<T> {
    pub const fn new(make: fn() -> T) -> Self {
        Self(OnceLock::new(), make)
    }
}

impl<T> std::ops::Deref for LazyLock<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.get_or_init(self.1)
    }
}

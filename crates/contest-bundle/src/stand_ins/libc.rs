//! Before 0.9, `rand` asks to be told of a fork, so as to seed itself anew. No judge lets a
//! solution fork.

type Handler = Option<unsafe extern "C" fn()>;

pub unsafe fn pthread_atfork(_prepare: Handler, _parent: Handler, _child: Handler) -> i32 {
    0
}

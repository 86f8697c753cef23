//! Daemon threads at the interpreter's exit.
//!
//! Before 3.14, Python ends a thread that wants the GIL during finalization with `pthread_exit`.
//! That can happen wherever Python code runs: in a callback, an iterator, `__hash__` or `__del__`.
//! glibc then unwinds the thread's stack, and aborts the process at the first Rust frame. Other
//! systems do not unwind. So such a thread sleeps until the process ends, as it does from 3.14 on.
#![allow(unsafe_code)]

/// Covers the rest of this thread's life. It costs nothing once it is in place.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn guard_thread() {
    use std::cell::Cell;
    use std::ffi::c_void;

    /// Room for a `struct _pthread_cleanup_buffer`, which glibc fills in.
    type Buffer = [usize; 4];

    unsafe extern "C" {
        /// The function form of `pthread_cleanup_push`, from the Linux Standard Base.
        fn _pthread_cleanup_push(
            buffer: *mut Buffer,
            handler: extern "C" fn(*mut c_void),
            argument: *mut c_void,
        );
    }

    extern "C" fn sleep_if_finalizing(_: *mut c_void) {
        // SAFETY: this may be called at any time, without the GIL.
        if unsafe { pyo3::ffi::Py_IsInitialized() } == 0 {
            loop {
                std::thread::sleep(std::time::Duration::MAX);
            }
        }
    }

    thread_local!(static IS_GUARDED: Cell<bool> = const { Cell::new(false) });
    if !IS_GUARDED.replace(true) {
        // glibc runs a handler once unwinding has passed its buffer, which for a buffer outside
        // the stack is before the first frame.
        let buffer = Box::into_raw(Box::default());
        // SAFETY: the buffer has the size and alignment that glibc expects, and is never freed.
        unsafe { _pthread_cleanup_push(buffer, sleep_if_finalizing, std::ptr::null_mut()) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn guard_thread() {}

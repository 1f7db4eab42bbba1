/**
 * Node optimises the embedded database's WebAssembly in the background. That pays in a server that lives for
 * hours, but in one that lives for seconds it more than doubles the CPU time.
 */
export const SHORT_LIVED_FLAGS = ['--liftoff-only'];

/** A short failed build, written here in the format of make and ld. */
export const FAILED_BUILD = {
  text: [
    'g++ -c solver.cpp -o solver.o',
    'g++ solver.o -o solver',
    "/usr/bin/ld: solver.o: in function `main':",
    "solver.cpp:(.text+0x1d): undefined reference to `relax_grid(int)'",
    'collect2: error: ld returned 1 exit status',
    'make: *** [Makefile:4: solver] Error 1',
    '',
  ].join('\n'),
  cause: 'relax_grid',
  causeLine: 4,
}

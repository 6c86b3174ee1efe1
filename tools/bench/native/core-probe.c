// Prints the nanoseconds that a cache line takes to go from one core to another and back.
#define _GNU_SOURCE
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { TRIPS = 200, MOST_BATCHES = 51, MOST_NANOSECONDS = 20000000 };

static _Alignas(128) struct { atomic_int value; char rest[124]; } ball;

static void pin(const char *cpu) {
  cpu_set_t set;
  CPU_ZERO(&set);
  CPU_SET(atoi(cpu), &set);
  if (sched_setaffinity(0, sizeof set, &set) == 0) return;
  perror("sched_setaffinity");
  exit(1);
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

// Ends with the process.
static void *answer(void *cpu) {
  pin(cpu);
  for (;;) {
    if (atomic_load(&ball.value)) atomic_store_explicit(&ball.value, 0, memory_order_release);
  }
  return NULL;
}

static int ascending(const void *a, const void *b) {
  return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b);
}

int main(int argc, char **argv) {
  pthread_t other;
  if (argc != 3 || pthread_create(&other, NULL, answer, argv[2])) return 1;
  pin(argv[1]);

  double batches[MOST_BATCHES], deadline = now() + MOST_NANOSECONDS;
  int done = 0;
  do {
    double start = now();
    for (int trip = 0; trip < TRIPS; trip++) {
      atomic_store_explicit(&ball.value, 1, memory_order_release);
      while (atomic_load(&ball.value)) {}
    }
    batches[done++] = (now() - start) / TRIPS;
  } while (done < MOST_BATCHES && now() < deadline);
  qsort(batches, done, sizeof *batches, ascending);
  printf("%.0f\n", batches[(done - 1) / 2]);
}

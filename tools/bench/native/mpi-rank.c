// One rank of an MPI library under test. It obeys the same orders as src/rank.ts, in the same way.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>

enum { ALL_REDUCE, ALL_GATHER, REDUCE_SCATTER, ALL_TO_ALL, BROADCAST, OPERATORS };
static const char *const NAMES[] = {"allReduce", "allGather", "reduceScatter", "allToAll",
                                    "broadcast"};

enum { MOST_SMALL_BYTES = 4096, TURNS = 16, FLOATS_PER_LINE = 16 };

static int rank, size, op, is_small, last_turns;
static long capacity, count, share, output_length;
// An input and an output.
static float *small_pairs[TURNS][2], *large_pair[2];
static volatile float sum;

static void fail(const char *what) {
  fprintf(stderr, "rank %d: %s\n", rank, what);
  MPI_Abort(MPI_COMM_WORLD, 1);
}

// One period of each rank's input, and then one of their sum.
static float *periods;
static long period;

static void read_periods(const char *socket_path) {
  char path[256];
  snprintf(path, sizeof path, "%s.data", socket_path);
  FILE *file = fopen(path, "rb");
  if (!file || fseek(file, 0, SEEK_END)) fail("no data");
  long bytes = ftell(file);
  rewind(file);
  if (!(periods = malloc(bytes)) || fread(periods, bytes, 1, file) != 1) fail("no data");
  period = bytes / sizeof(float) / (size + 1);
  fclose(file);
}

static long differing(const float *values, long length, int source, long first) {
  long wrong = 0, phase = first % period;
  for (long i = 0; i < length; i++) {
    wrong += values[i] != periods[source * period + phase];
    if (++phase == period) phase = 0;
  }
  return wrong;
}

static void allocate(float **pair, long bytes) {
  for (int i = 0; i < 2; i++) {
    free(pair[i]);
    if (posix_memalign((void **)&pair[i], bytes > MOST_SMALL_BYTES ? 4096 : 64, bytes)) fail("out of memory");
  }
}

static void prepare(const char *name, long bytes) {
  for (op = 0; op < OPERATORS && strcmp(NAMES[op], name); op++) {}
  if (op == OPERATORS) fail("unknown operator");
  count = bytes / sizeof(float);
  share = count / size;
  output_length = op == REDUCE_SCATTER ? share : count;
  is_small = bytes <= MOST_SMALL_BYTES;
  for (int turn = 0; turn < TURNS; turn++) {
    if (!small_pairs[turn][0]) allocate(small_pairs[turn], MOST_SMALL_BYTES);
  }
  if (is_small || count <= capacity) return;
  allocate(large_pair, bytes);
  capacity = count;
}

static float **pair_of(int turn) { return is_small ? small_pairs[turn] : large_pair; }

static void call(int turn) {
  MPI_Comm all = MPI_COMM_WORLD;
  float *input = pair_of(turn)[0], *output = pair_of(turn)[1];
  switch (op) {
    case ALL_REDUCE: MPI_Allreduce(input, output, count, MPI_FLOAT, MPI_SUM, all); break;
    case ALL_GATHER: MPI_Allgather(input, share, MPI_FLOAT, output, share, MPI_FLOAT, all); break;
    case REDUCE_SCATTER: MPI_Reduce_scatter_block(input, output, share, MPI_FLOAT, MPI_SUM, all); break;
    case ALL_TO_ALL: MPI_Alltoall(input, share, MPI_FLOAT, output, share, MPI_FLOAT, all); break;
    default: MPI_Bcast(output, count, MPI_FLOAT, turn % size, all);
  }
}

static void write_input(int turn) {
  if (op == BROADCAST && turn % size != rank) return;
  float *data = pair_of(turn)[op == BROADCAST];
  const float *own = periods + (op == BROADCAST ? 0 : rank * period);
  long length = op == ALL_GATHER ? share : count;
  for (long at = 0; at < length; at += period) {
    memcpy(data + at, own, (length - at < period ? length - at : period) * sizeof(float));
  }
}

static double small_calls(long iterations) {
  double start = MPI_Wtime();
  for (long i = 0; i < iterations; i++) call(i % TURNS);
  return MPI_Wtime() - start;
}

static double large_calls(long iterations) {
  double seconds = 0;
  for (long i = 0; i < iterations; i++) {
    write_input(i % TURNS);
    MPI_Barrier(MPI_COMM_WORLD);
    double start = MPI_Wtime();
    call(i % TURNS);
    seconds += MPI_Wtime() - start;
    float total = 0;
    for (long at = 0; at < output_length; at += FLOATS_PER_LINE) total += large_pair[1][at];
    sum = total;
  }
  return seconds;
}

static double run(long iterations) {
  last_turns = !is_small ? 1 : iterations < TURNS ? iterations : TURNS;
  for (int turn = 0; turn < last_turns; turn++) {
    memset(pair_of(turn)[1], 0, output_length * sizeof(float));
    write_input(turn);
  }
  MPI_Barrier(MPI_COMM_WORLD);
  double seconds = is_small ? small_calls(iterations) : large_calls(iterations);
  // A rank that waits for orders drives no transfer, so none may be left unfinished.
  MPI_Barrier(MPI_COMM_WORLD);
  return seconds;
}

static long wrong_in(const float *output) {
  if (op == ALL_REDUCE) return differing(output, count, size, 0);
  if (op == REDUCE_SCATTER) return differing(output, share, size, rank * share);
  if (op == BROADCAST) return differing(output, count, 0, 0);
  long wrong = 0, first = op == ALL_TO_ALL ? rank * share : 0;
  for (int owner = 0; owner < size; owner++) {
    wrong += differing(output + owner * share, share, owner, first);
  }
  return wrong;
}

static long count_wrong(void) {
  long wrong = 0;
  for (int turn = 0; turn < last_turns; turn++) wrong += wrong_in(pair_of(turn)[1]);
  return wrong;
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (argc != 2) fail("usage: mpi-rank SOCKET");
  read_periods(argv[1]);

  struct sockaddr_un address = {.sun_family = AF_UNIX};
  strncpy(address.sun_path, argv[1], sizeof address.sun_path - 1);
  int driver = socket(AF_UNIX, SOCK_STREAM, 0);
  if (connect(driver, (struct sockaddr *)&address, sizeof address)) fail("no driver");

  // Between orders a rank sleeps in read(), which leaves the cores to the other libraries.
  FILE *orders = fdopen(driver, "r");
  char line[128], name[32];
  long number;
  while (fgets(line, sizeof line, orders)) {
    double answer = 0;
    if (sscanf(line, "prepare %31s %ld", name, &number) == 2) prepare(name, number);
    else if (sscanf(line, "run %ld", &number) == 1) answer = run(number);
    else answer = count_wrong();
    dprintf(driver, "%.9f\n", answer);
  }
  return MPI_Finalize();
}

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

static int rank, size, op;
static long capacity, count, share, output_length;
static float *input, *output;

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

static void prepare(const char *name, long bytes) {
  for (op = 0; op < OPERATORS && strcmp(NAMES[op], name); op++) {}
  if (op == OPERATORS) fail("unknown operator");
  count = bytes / sizeof(float);
  share = count / size;
  output_length = op == REDUCE_SCATTER ? share : count;
  if (count > capacity) {
    free(input);
    free(output);
    if (posix_memalign((void **)&input, 4096, bytes)) fail("out of memory");
    if (posix_memalign((void **)&output, 4096, bytes)) fail("out of memory");
    capacity = count;
    for (long i = 0; i < count; i++) input[i] = periods[rank * period + i % period];
  }
}

static void call(long iteration) {
  MPI_Comm all = MPI_COMM_WORLD;
  switch (op) {
    case ALL_REDUCE: MPI_Allreduce(input, output, count, MPI_FLOAT, MPI_SUM, all); break;
    case ALL_GATHER: MPI_Allgather(input, share, MPI_FLOAT, output, share, MPI_FLOAT, all); break;
    case REDUCE_SCATTER: MPI_Reduce_scatter_block(input, output, share, MPI_FLOAT, MPI_SUM, all); break;
    case ALL_TO_ALL: MPI_Alltoall(input, share, MPI_FLOAT, output, share, MPI_FLOAT, all); break;
    default: MPI_Bcast(output, count, MPI_FLOAT, iteration % size, all);
  }
}

static double run(long iterations) {
  if (op == BROADCAST && rank == 0) memcpy(output, input, output_length * sizeof(float));
  else memset(output, 0, output_length * sizeof(float));
  MPI_Barrier(MPI_COMM_WORLD);
  double start = MPI_Wtime();
  for (long i = 0; i < iterations; i++) call(i);
  double seconds = MPI_Wtime() - start;
  // A rank that waits for orders drives no transfer, so none may be left unfinished.
  MPI_Barrier(MPI_COMM_WORLD);
  return seconds;
}

static long count_wrong(void) {
  if (op == ALL_REDUCE) return differing(output, count, size, 0);
  if (op == REDUCE_SCATTER) return differing(output, share, size, rank * share);
  if (op == BROADCAST) return differing(output, count, 0, 0);
  long wrong = 0, first = op == ALL_TO_ALL ? rank * share : 0;
  for (int owner = 0; owner < size; owner++) {
    wrong += differing(output + owner * share, share, owner, first);
  }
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

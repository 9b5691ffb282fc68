// Members of classes and structures, rows of pointers, templates, references, and counts of references.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

template <class Real> class Field {
 public:
  explicit Field(int size) : size(size), gain(2), values(new Real[size]) {
    for (int i = 0; i < size; i++) values[i] = i;
#pragma acc enter data copyin(this)
#pragma acc enter data copyin(values[0:size])
  }
  ~Field() {
#pragma acc exit data delete(values[0:size])
#pragma acc exit data delete(this)
    delete[] values;
  }
  void amplify() {
#pragma acc parallel loop present(values)
    for (int i = 0; i < size; i++) values[i] *= gain;
  }
  Real sum() const {
    Real total = 0;
#pragma acc parallel loop reduction(+:total) present(values[0:size])
    for (int i = 0; i < size; i++) total += at(i);
    return total;
  }
#pragma acc routine seq
  Real at(int i) const { return values[i]; }

 private:
  int size;
  Real gain;
  Real *values;
};

struct Mesh {
  int cells;
  double *volume, *mass;
};

#pragma acc routine seq
static void add_to(double &total, double part) { total += part; }

static void weigh(Mesh *mesh, const double &density, double &heaviest) {
#pragma acc kernels loop independent present(mesh) reduction(max:heaviest)
  for (int i = 0; i < mesh->cells; i++) {
    double mass = 0;
    add_to(mass, density * mesh->volume[i]);
    mesh->mass[i] = mass;
    heaviest = fmax(heaviest, mass);
  }
}

static double trace_of_rows(int n) {
  double **rows = new double *[n], trace = 0;
  for (int j = 0; j < n; j++) rows[j] = new double[n];
#pragma acc parallel loop tile(4, 4) copyout(rows[0:n][0:n])
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) rows[j][i] = j * n + i;
  for (int j = 0; j < n; j++) trace += rows[j][j];
  return trace;
}

int main(int argc, char **) {
  Field<double> field(100);
  field.amplify();
  std::printf("%.1f\n", field.sum());

  const int n = 40;
  std::vector<double> volume(n, 0.5), mass(n);
  volume[7] = 3;
  Mesh whole = {n, volume.data(), mass.data()}, *mesh = &whole;
  double heaviest = 0;
#pragma acc data copyin(mesh[0:1]) copyin(mesh->volume[0:n]) copyout(mesh->mass[0:n])
  weigh(mesh, 4, heaviest);
  std::printf("%.1f %.1f %.1f\n", heaviest, mass[0], trace_of_rows(12));

  double *data = volume.data();
  int counts[4] = {}, passes = 0;
#pragma acc enter data copyin(data[0:n]) if(argc > 0)
#pragma acc enter data copyin(data[0:n])
#pragma acc kernels present(data[0:n])
  while (passes < 3) {
    for (int i = 0; i < n; i++) data[i] += passes;
    passes++;
  }
#pragma acc parallel loop present(data[0:n]) copy(counts) async(1)
  for (int i = 0; i < n; i++) {
#pragma acc atomic update
    counts[int(data[i]) % 4]++;
  }
#pragma acc exit data copyout(data[0:n]) finalize wait(1)
  std::printf("%d %d %d %.1f\n", passes, counts[2], counts[3], data[7]);
}

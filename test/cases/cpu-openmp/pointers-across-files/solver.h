extern int cells;
extern double *weights;
void make_weights(void);
void relax(const double *from, double *to, int n);
double blend(double left, double middle, double right);
double total(const double *values, int n);

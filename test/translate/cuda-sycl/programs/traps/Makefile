# No -O: nvcc optimises device code all the same.
traps: main.o other.o
	nvcc -rdc=true main.o other.o -o traps

%.o: %.cu other.h
	nvcc -g -DN=1 -rdc=true -c $< -o $@

main.o: main.cu other.h
	nvcc -O2 -DN=1 -rdc=true -c $< -o $@

runtime: main.cu plain.c
	nvcc main.cu plain.c -o runtime

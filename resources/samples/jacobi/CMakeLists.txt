cmake_minimum_required(VERSION 3.18)
project(jacobi LANGUAGES CXX CUDA)

set(CMAKE_CXX_STANDARD 17)

add_executable(jacobi src/main.cpp src/jacobi.cu)
target_include_directories(jacobi PRIVATE include)

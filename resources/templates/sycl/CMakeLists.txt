cmake_minimum_required(VERSION 3.18)
set(CMAKE_CXX_COMPILER icpx CACHE STRING "The SYCL compiler")
project(new_project LANGUAGES CXX)

set(SYCL_FLAGS "-fsycl -fsycl-device-code-split=per_kernel -fp-model=precise -foffload-fp32-prec-sqrt -Wl,-lm -Qunused-arguments -Xarch_host -fwrapv -mllvm -loopopt=0" CACHE STRING "Flags that turn on SYCL")
set(SYCL_TARGET_FLAGS "" CACHE STRING "Flags that choose the device's architecture")
string(PREPEND CMAKE_CXX_FLAGS "-O2 ${SYCL_FLAGS} ${SYCL_TARGET_FLAGS} ")
set(CMAKE_CXX_STANDARD 17)

add_executable(new_project main.cpp)

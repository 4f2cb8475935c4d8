// For mote_dispatch_threads, which folds a long run of groups into rows.
layout(local_size_x = 128) in;

int dispatchedThread() {
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    return int(group * gl_WorkGroupSize.x + gl_LocalInvocationIndex);
}

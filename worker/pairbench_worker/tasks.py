"""What a worker does when it is woken: claim a piece, measure it, record it, and again."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain
from threading import Event, Thread

from sqlalchemy.orm import Session
from structlog.contextvars import bind_contextvars, clear_contextvars

from pairbench.model import EFFORTS, Cell
from pairbench.model.results import CellFailure, CellResult
from pairbench.model.workers import Announcement
from pairbench.planning.jobs import find_cells
from pairbench.services.connections import Service
from pairbench.store import pieces, user_content
from pairbench_worker.errors import HostError, ObstacleError
from pairbench_worker.leases import Lease, lease_time, recover_lost_pieces, repeat_in_background
from pairbench_worker.lock import Report
from pairbench_worker.measuring import Measurer
from pairbench_worker.outages import commit_with_retries
from pairbench_worker.processes import memory_limit_advice

log = logging.getLogger(__name__)


class _PieceInterruptedError(Exception):
    """The piece is no longer this worker's to finish."""


class Worker:
    def __init__(self, open_measurer: Callable[[Report], Measurer] = Measurer.open) -> None:
        self.open_measurer = open_measurer
        self.woken = Event()
        self.stopping = Event()
        self.announcement = Announcement(activity="Starting", job=None, testbed=None, problem=None)
        # Its last piece met an obstacle, which is announced until a round shows that it has passed.
        self._blocked = False

    def report(self, activity: str) -> None:
        if activity != self.announcement.activity:
            log.info(activity)
            self.announcement.activity = activity

    @contextmanager
    def running(self, service: Service) -> Iterator[None]:
        """Works in a thread whenever `woken` is set. At the end it finishes its round."""
        thread = Thread(target=self._run, args=[service], name="The work", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self.stopping.set()
            self.woken.set()
            thread.join()

    def _run(self, service: Service) -> None:
        with self._catching_faults():
            if self._try_open_measurer():
                self._note_ready()
        while True:
            self.woken.wait()
            self.woken.clear()
            if self.stopping.is_set():
                return
            with self._catching_faults():
                commit_with_retries(service, self.stopping, pieces.expire_leases)
                self.work(service)

    @contextmanager
    def _catching_faults(self) -> Iterator[None]:
        """Announces an error in place of raising it, since the measuring thread must go on."""
        try:
            yield
        except MemoryError:
            self._note_problem(f"It ran out of memory.{memory_limit_advice()}")
        except Exception as error:
            log.exception("The worker failed")
            self._note_problem(f"It failed with {type(error).__name__}. Its log has the cause.")

    def _note_problem(self, problem: str) -> None:
        if problem != self.announcement.problem:
            log.error("This host cannot measure. %s", problem)
        self.announcement.problem = problem
        self.report("Unable to measure")

    def _note_ready(self) -> None:
        self.announcement.problem = None
        self.report("Waiting for work")

    def _try_open_measurer(self) -> Measurer | None:
        """Opens a measurer, and notes for the heartbeat whether this host can measure."""
        try:
            measurer = self.open_measurer(self.report)
        except HostError as error:
            self._note_problem(str(error))
            self._blocked = False
            return None
        self.announcement.testbed = measurer.testbed
        if not self._blocked:
            self._note_ready()
        return measurer

    def work(self, service: Service) -> None:
        """Measures pieces until none is left for this worker, or something stands in its way."""
        while not self.stopping.is_set():
            testbed = None if self.announcement.problem else self.announcement.testbed
            count = partial(pieces.count_waiting_pieces, testbed=testbed)
            if not (
                commit_with_retries(service, self.stopping, count) and self._take_piece(service)
            ):
                return

    def _take_piece(self, service: Service) -> bool:
        """Claims and measures one piece. Returns whether to go on to the next."""
        # Opened for each piece, so that a damaged cache or a changed host is noticed.
        if (measurer := self._try_open_measurer()) is None or self.stopping.is_set():
            return False
        claim_next = partial(
            pieces.claim_piece, testbed=measurer.testbed, lease=lease_time(service)
        )
        if (claim := commit_with_retries(service, self.stopping, claim_next)) is None:
            self._blocked = False
            self._note_ready()
            return False
        bind_contextvars(job=claim.job_id, piece=claim.piece_id, attempt=claim.attempt)
        log.info("The piece is claimed")
        self.announcement.job = claim.job_id
        self.report("Measuring")
        try:
            self._measure_piece(service, measurer, claim)
            log.info("The piece is recorded")
        except (_PieceInterruptedError, ObstacleError) as error:
            log.info("The piece is given up")
            commit_with_retries(service, self.stopping, partial(pieces.release_piece, claim=claim))
            if isinstance(error, ObstacleError):
                self._blocked = True
                self._note_problem(str(error))
                return False
        finally:
            clear_contextvars()
            self.announcement.job = None
        self._note_ready()
        return True

    def _measure_piece(
        self, service: Service, measurer: Measurer, claim: pieces.ClaimedPiece
    ) -> None:
        lease = Lease(service, claim)

        def read_cells(session: Session) -> list[Cell]:
            catalog = user_content.complete(measurer.catalog, session)
            # Fetched now, since they are read after the session has ended.
            named = (catalog.file_ids(fields).values() for fields in claim.workloads.values())
            files = {key: catalog.files[key] for key in chain(*named)}
            return find_cells(claim.cells, claim.workloads, replace(catalog, files=files))

        def on_round(done: int, _total: int) -> None:
            lease.count_rounds(done)
            self._blocked, self.announcement.problem = False, None
            self.report("Measuring")
            if lease.lost or self.stopping.is_set():
                raise _PieceInterruptedError

        def recover_others() -> None:
            # First, or after an outage of the database it would take back its own piece.
            lease.renew()
            recover_lost_pieces(service)

        with (
            repeat_in_background(service, f"The lease on piece {claim.piece_id}", lease.renew),
            # The measuring thread does this between pieces only.
            repeat_in_background(service, "The periodic task", recover_others),
        ):
            cells = commit_with_retries(service, self.stopping, read_cells)
            outcomes = measurer.measure(cells, EFFORTS[claim.effort], on_round)
            self._record(lease, outcomes)

    def _record(self, lease: Lease, outcomes: list[CellResult | CellFailure]) -> None:
        """Stores the outcomes. Only one try can be accepted, so retrying doubles nothing."""

        def record(session: Session) -> bool:
            # So that even a short piece leaves its pace behind.
            lease.renew()
            return pieces.record_piece(session, lease.claim, outcomes)

        if not commit_with_retries(lease.service, self.stopping, record):
            raise _PieceInterruptedError
